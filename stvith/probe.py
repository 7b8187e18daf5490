"""A container's health check: `python -m stvith.probe HOST:PORT PART`. It loads no Django."""

import http.client
import sys

if __name__ == "__main__":
    site, part = sys.argv[1:]
    connection = http.client.HTTPConnection(site)
    connection.request("GET", f"/health/{part}/")
    reply = connection.getresponse()
    print(reply.read().decode())
    sys.exit(reply.status != http.HTTPStatus.OK)
