name: hello
summary: Greets over HTTP.
description: Runs a small web server in a sidecar container.
assumes: [juju >= 3.4, k8s-api]
containers:
  web:
    resource: image
resources:
  image:
    type: oci-image
    description: Any image with python3, such as python:3.13-slim.
requires:
  ingress:
    interface: ingress
    limit: 1
    optional: true
