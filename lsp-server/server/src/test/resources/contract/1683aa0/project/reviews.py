import catalog


def review(isbn, stars):
    book = catalog.fetch_book(isbn)
    book.ratings.append(stars)
