def send_post(reader, text):
    log.warn("no address for %s", reader)
    return post.send(reader.address, text)
