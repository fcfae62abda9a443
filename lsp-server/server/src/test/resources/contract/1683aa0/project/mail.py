def send_mail(reader, text):
    log.warn("no address for %s", reader)
    return mail.send(reader.address, text)
