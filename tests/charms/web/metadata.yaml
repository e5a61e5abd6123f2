name: web
summary: A web application that asks for ingress
description: A fixture that runs whoami and asks a gateway for a route to it. Deploy it with --trust.
assumes: [k8s-api]
requires:
  ingress:
    interface: ingress
    limit: 1
