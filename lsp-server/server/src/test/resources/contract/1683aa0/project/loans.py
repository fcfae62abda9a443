import catalog


def lend(isbn, reader):
    book = catalog.fetch_book(isbn)
    return Loan(book, reader)
