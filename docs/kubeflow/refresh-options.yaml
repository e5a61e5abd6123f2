# For juju refresh istio-pilot --config; see ../kubeflow.md. A refresh carries
# the settings that were set, but not istio-pilot's defaults.
istio-pilot:
  backend: istio
  require-auth: true
  default-gateway: kubeflow-gateway
  gateway-service-name: istio-ingressgateway-workload
  # Copy these from juju config istio-ingressgateway.
  gateway_service_type: LoadBalancer
  replicas: 1
  annotations: ""
  proxy-image: ""
