name: store
summary: Keeps keys and values on every unit.
description: Runs a small replicated store, over TLS and behind a password.
assumes: [juju >= 3.4, k8s-api]
containers:
  store:
    resource: image
    mounts: [{storage: data, location: /var/lib/store}]
resources:
  image:
    type: oci-image
    description: Any image with python3, such as python:3.13-slim.
storage:
  data:
    type: filesystem
peers:
  peers:
    interface: store_peers
requires:
  certificates:
    interface: tls-certificates
    limit: 1
  ingress:
    interface: ingress_per_unit
    limit: 1
    optional: true
