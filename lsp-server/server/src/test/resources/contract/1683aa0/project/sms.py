def send_sms(reader, text):
    log.warn("no address for %s", reader)
    return sms.send(reader.address, text)
