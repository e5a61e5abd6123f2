options:
  default-gateway: {type: string, default: istio-gateway}
  gateway-service-name: {type: string, default: istio-ingressgateway-workload}
