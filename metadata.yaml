name: ingress-gateway
display-name: Ingress gateway
summary: An ingress gateway whose status tells the truth
description: |
  Carries HTTP, TCP and UDP traffic into a Kubernetes model, with TLS and
  authentication. When the cluster gives it no load-balancer address it says
  why, suggests a fix, and recovers by itself.
charm-user: non-root
assumes:
  - k8s-api
  - juju >= 3.4
provides:
  ingress:
    interface: ingress
    optional: true
  ingress-per-unit:
    interface: ingress_per_unit
    optional: true
  traefik-route:
    interface: traefik_route
    optional: true
  ingress-auth:
    interface: ingress-auth
    optional: true
  gateway-info:
    interface: istio-gateway-info
    optional: true
  istio-pilot:
    interface: k8s-service
    optional: true
  metrics-endpoint:
    interface: prometheus_scrape
    optional: true
  grafana-dashboard:
    interface: grafana_dashboard
    optional: true
requires:
  certificates:
    interface: tls-certificates
    limit: 1
    optional: true
  forward-auth:
    interface: forward_auth
    limit: 1
    optional: true
  receive-ca-cert:
    interface: certificate_transfer
    optional: true
peers:
  peers:
    interface: ingress_gateway_peers
resources:
  istioctl:
    type: file
    filename: istioctl
    description: >-
      Istio's istioctl for the unit's architecture. With backend=istio and no istiod in the cluster,
      the charm installs the control plane of that version.
