---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: edge-workload
  namespace: shop
spec:
  ingressClassName: traefik
  rules:
  - http:
      paths:
      - backend:
          service:
            name: envoy
            port:
              number: 8000
        path: /ml_metadata
        pathType: ImplementationSpecific
      - backend:
          service:
            name: kfp
            port:
              number: 8000
        path: /pipeline
        pathType: ImplementationSpecific
      - backend:
          service:
            name: katib
            port:
              number: 8000
        path: /katib/
        pathType: ImplementationSpecific
      - backend:
          service:
            name: dex
            port:
              number: 8000
        path: /dex
        pathType: ImplementationSpecific
      - backend:
          service:
            name: dashboard
            port:
              number: 8000
        path: /
        pathType: Prefix
