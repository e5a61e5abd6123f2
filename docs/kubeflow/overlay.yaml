# For juju deploy kubeflow --trust --overlay; see ../kubeflow.md. Juju reads the
# two paths relative to this file.
applications:
  # An empty entry removes the application and its relations from the bundle.
  istio-ingressgateway:
  # The name stays, so that the bundle's relations do.
  istio-pilot:
    charm: ./ingress-gateway_amd64.charm
    channel: ""
    base: ubuntu@24.04
    scale: 1
    trust: true
    resources:
      istioctl: ./istioctl
    options:
      backend: istio
      require-auth: true
      default-gateway: kubeflow-gateway
      gateway-service-name: istio-ingressgateway-workload
