name: istio-pilot
summary: The endpoints and options of Kubeflow's istio-pilot, to refresh from
description: It does nothing. A story makes the objects that the real charm would.
provides:
  ingress: ingress
  ingress-auth: ingress-auth
requires:
  certificates: {interface: tls-certificates, limit: 1}
peers:
  peers: istio_pilot_peers
