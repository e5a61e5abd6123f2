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
            name: b
            port:
              number: 8000
        path: /a/prefix/longer/than/the/host/is
        pathType: Prefix
      - backend:
          service:
            name: b
            port:
              number: 8000
        path: /app/deep
        pathType: Prefix
      - backend:
          service:
            name: c
            port:
              number: 8000
        path: /plain
        pathType: ImplementationSpecific
      - backend:
          service:
            name: a
            port:
              number: 8000
        path: /app
        pathType: Prefix
  - host: docs.example.com
    http:
      paths:
      - backend:
          service:
            name: d
            port:
              number: 8000
        path: /api
        pathType: Prefix
      - backend:
          service:
            name: c
            port:
              number: 8000
        path: /
        pathType: Prefix
