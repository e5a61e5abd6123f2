---
apiVersion: v1
kind: Service
metadata:
  annotations:
    traefik.ingress.kubernetes.io/service.nativelb: "true"
  name: edge-unavailable
  namespace: shop
spec:
  ports:
  - name: http
    port: 80
    protocol: TCP
    targetPort: 80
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
            name: edge-unavailable
            port:
              number: 80
        path: /tensorboards
        pathType: ImplementationSpecific
      - backend:
          service:
            name: edge-unavailable
            port:
              number: 80
        path: /authservice
        pathType: ImplementationSpecific
      - backend:
          service:
            name: envoy
            port:
              number: 8000
        path: /ml_metadata
        pathType: ImplementationSpecific
      - backend:
          service:
            name: edge-unavailable
            port:
              number: 80
        path: /jupyter/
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
            name: edge-unavailable
            port:
              number: 80
        path: /mlflow/
        pathType: ImplementationSpecific
      - backend:
          service:
            name: edge-unavailable
            port:
              number: 80
        path: /volumes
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
