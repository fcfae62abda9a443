def fetch_book(isbn):
    return shelves.get(isbn)
