---
apiVersion: v1
data:
  tls.crt: CHAIN
  tls.key: KEY
kind: Secret
metadata:
  name: edge-tls
  namespace: shop
type: kubernetes.io/tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge-workload
  namespace: shop
spec:
  gatewayClassName: traefik
  infrastructure:
    annotations:
      lintel.dev/application: edge
    labels:
      lintel.dev/application: edge
  listeners:
  - name: http
    port: 8000
    protocol: HTTP
  - name: https
    port: 8443
    protocol: HTTPS
    tls:
      certificateRefs:
      - name: edge-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: the redirect
  name: edge-workload.redirect
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - filters:
    - requestRedirect:
        scheme: https
      type: RequestRedirect
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 100
  name: edge-workload.a-40121acb80
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-100
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 101
  name: edge-workload.a-94dd06cb08
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-101
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 102
  name: edge-workload.a-0cda0c7efe
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-102
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 103
  name: edge-workload.a-afae2b067e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-103
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 104
  name: edge-workload.a-0f6da7579b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-104
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 105
  name: edge-workload.a-560b09aeee
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-105
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 106
  name: edge-workload.a-b3ccbabeca
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-106
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 107
  name: edge-workload.a-36e85779e3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-107
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 108
  name: edge-workload.a-f2ed0029d3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-108
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 109
  name: edge-workload.a-bce041bb1d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-109
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 110
  name: edge-workload.a-0b5c12ba2a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-110
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 111
  name: edge-workload.a-07afd1e27e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-111
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 112
  name: edge-workload.a-ee7e5b6618
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-112
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 113
  name: edge-workload.a-89511ab0f2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-113
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 114
  name: edge-workload.a-0c5a0912ae
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-114
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 115
  name: edge-workload.a-a07d01def9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-115
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 116
  name: edge-workload.a-5dc0ed397d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-116
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 117
  name: edge-workload.a-1ee52d4b0c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-117
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 118
  name: edge-workload.a-30b8ebcb17
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-118
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 119
  name: edge-workload.a-7d3eae2309
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-119
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 120
  name: edge-workload.a-9d597535ef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-120
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 121
  name: edge-workload.a-d0368e409b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-121
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 122
  name: edge-workload.a-d52ad3f858
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-122
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 123
  name: edge-workload.a-72138b59bf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-123
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 124
  name: edge-workload.a-5f299c1335
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-124
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 125
  name: edge-workload.a-69ee6a4f7f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-125
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 126
  name: edge-workload.a-9c529bd607
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-126
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 127
  name: edge-workload.a-29275b382b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-127
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 128
  name: edge-workload.a-482ff1a3dd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-128
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 129
  name: edge-workload.a-ebd74da47f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-129
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 130
  name: edge-workload.a-2b50356378
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-130
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 131
  name: edge-workload.a-6fd8aba678
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-131
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 132
  name: edge-workload.a-15e5617ea8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-132
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 133
  name: edge-workload.a-e74ab92863
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-133
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 134
  name: edge-workload.a-0fd0b465a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-134
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 135
  name: edge-workload.a-2b3f5e1467
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-135
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 136
  name: edge-workload.a-d84b4a0f09
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-136
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 137
  name: edge-workload.a-97c1143c8f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-137
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 138
  name: edge-workload.a-c99e7addd2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-138
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 139
  name: edge-workload.a-237a713fe2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-139
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 140
  name: edge-workload.a-1a19ecf85d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-140
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 141
  name: edge-workload.a-bb6271234f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-141
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 142
  name: edge-workload.a-51305009b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-142
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 143
  name: edge-workload.a-4d9f43e9fc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-143
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 144
  name: edge-workload.a-07cf19d792
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-144
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 145
  name: edge-workload.a-ded294a7d0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-145
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 146
  name: edge-workload.a-256ba226a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-146
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 147
  name: edge-workload.a-a65fcb30fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-147
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 148
  name: edge-workload.a-8b124b0157
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-148
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 149
  name: edge-workload.a-c32fd7e18e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-149
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 150
  name: edge-workload.a-0d2ee5c3b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-150
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 151
  name: edge-workload.a-36f79ac6ac
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-151
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 152
  name: edge-workload.a-be8e91dca5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-152
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 153
  name: edge-workload.a-1ae605578c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-153
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 154
  name: edge-workload.a-61bfa7b450
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-154
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 155
  name: edge-workload.a-288df72e22
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-155
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 156
  name: edge-workload.a-2024f173cc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-156
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 157
  name: edge-workload.a-c1ebc98bdb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-157
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 158
  name: edge-workload.a-0c965a0f30
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-158
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 159
  name: edge-workload.a-352451921a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-159
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 160
  name: edge-workload.a-778fc79a33
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-160
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 161
  name: edge-workload.a-946b530e4c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-161
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 162
  name: edge-workload.a-22231e3c0d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-162
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 163
  name: edge-workload.a-4b2011942b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-163
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 164
  name: edge-workload.a-a0729f30fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-164
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 165
  name: edge-workload.a-7f9703e282
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-165
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 166
  name: edge-workload.a-f9bfa5ae97
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-166
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 167
  name: edge-workload.a-aee737b63d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-167
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 168
  name: edge-workload.a-bf92ad9790
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-168
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 169
  name: edge-workload.a-587cf33b7e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-169
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 170
  name: edge-workload.a-79c4ce2061
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-170
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 171
  name: edge-workload.a-28216f43b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-171
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 172
  name: edge-workload.a-2819b67da5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-172
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 173
  name: edge-workload.a-b741972f14
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-173
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 174
  name: edge-workload.a-24fe1cc2da
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-174
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 175
  name: edge-workload.a-c08af694bb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-175
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 176
  name: edge-workload.a-1488e6d43c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-176
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 177
  name: edge-workload.a-1085624c70
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-177
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 178
  name: edge-workload.a-d9bf0a33fc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-178
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 179
  name: edge-workload.a-4d452202b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-179
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 180
  name: edge-workload.a-84fe5cdd33
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-180
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 181
  name: edge-workload.a-03ba9c572b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-181
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 182
  name: edge-workload.a-f0e9062743
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-182
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 183
  name: edge-workload.a-de635c2b79
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-183
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 184
  name: edge-workload.a-81aba93bc5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-184
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 185
  name: edge-workload.a-8e94654631
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-185
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 186
  name: edge-workload.a-dca627652d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-186
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 187
  name: edge-workload.a-7df5ac3918
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-187
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 188
  name: edge-workload.a-1beeda2427
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-188
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 189
  name: edge-workload.a-c2a7b76ae1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-189
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 190
  name: edge-workload.a-ff771c2529
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-190
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 191
  name: edge-workload.a-e702b9aaa6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-191
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 192
  name: edge-workload.a-88fd4aa28d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-192
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 193
  name: edge-workload.a-716679c024
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-193
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 194
  name: edge-workload.a-7d9dc3bddb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-194
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 195
  name: edge-workload.a-c54204812a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-195
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 196
  name: edge-workload.a-fbdb15d4d2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-196
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 197
  name: edge-workload.a-7cedfec7ef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-197
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 198
  name: edge-workload.a-db6bdd3e8d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-198
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 199
  name: edge-workload.a-15c8258155
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-199
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 200
  name: edge-workload.a-e738317c62
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-200
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 201
  name: edge-workload.a-9d84a0172b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-201
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 202
  name: edge-workload.a-bc5818ca1f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-202
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 203
  name: edge-workload.a-a45df9c61f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-203
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 204
  name: edge-workload.a-bec204d647
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-204
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 205
  name: edge-workload.a-56f872d609
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-205
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 206
  name: edge-workload.a-a7b3ffb32b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-206
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 207
  name: edge-workload.a-767150c37e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-207
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 208
  name: edge-workload.a-55f94b4eb5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-208
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 209
  name: edge-workload.a-85b508f8ff
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-209
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 210
  name: edge-workload.a-4bb6032b9e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-210
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 211
  name: edge-workload.a-c1a41b6598
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-211
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 212
  name: edge-workload.a-dc8466b17d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-212
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 213
  name: edge-workload.a-a3d7280516
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-213
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 214
  name: edge-workload.a-c6840a2a0e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-214
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 215
  name: edge-workload.a-892ff3f1fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-215
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 216
  name: edge-workload.a-35e678a8c3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-216
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 217
  name: edge-workload.a-f710aa91f1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-217
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 218
  name: edge-workload.a-7efaa6cf92
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-218
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 219
  name: edge-workload.a-e626d4249f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-219
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 220
  name: edge-workload.a-ed7f26da0f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-220
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 221
  name: edge-workload.a-bb5e02756c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-221
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 222
  name: edge-workload.a-097c99404c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-222
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 223
  name: edge-workload.a-1d3fd841bc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-223
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 224
  name: edge-workload.a-f959f4a3c5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-224
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 225
  name: edge-workload.a-a5f684254c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-225
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 226
  name: edge-workload.a-e8483efdbd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-226
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 227
  name: edge-workload.a-81ae5586f0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-227
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 228
  name: edge-workload.a-9cba1168f4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-228
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 229
  name: edge-workload.a-1d7f6fb1a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-229
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 230
  name: edge-workload.a-baadb157aa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-230
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 231
  name: edge-workload.a-07b88b3e0c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-231
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 232
  name: edge-workload.a-ec752f1305
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-232
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 233
  name: edge-workload.a-5db74b9e8d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-233
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 234
  name: edge-workload.a-fbb306dbc7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-234
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 235
  name: edge-workload.a-2326e7e56e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-235
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 236
  name: edge-workload.a-f185a57d59
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-236
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 237
  name: edge-workload.a-80f91f039f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-237
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 238
  name: edge-workload.a-812af19ef0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-238
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 239
  name: edge-workload.a-c122cd28a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-239
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 240
  name: edge-workload.a-ac5c191b79
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-240
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 241
  name: edge-workload.a-5db9d05d18
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-241
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 242
  name: edge-workload.a-7ddd821dcf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-242
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 243
  name: edge-workload.a-621172ce14
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-243
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 244
  name: edge-workload.a-01d51f7c2a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-244
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 245
  name: edge-workload.a-489207a8f2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-245
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 246
  name: edge-workload.a-58950a4d28
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-246
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 247
  name: edge-workload.a-7113e83731
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-247
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 248
  name: edge-workload.a-d6a2cf94cc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-248
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 249
  name: edge-workload.a-771cbf5eee
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-249
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 250
  name: edge-workload.a-ef0e50ec0d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-250
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 251
  name: edge-workload.a-01f44df3d7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-251
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 252
  name: edge-workload.a-e5329a0db2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-252
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 253
  name: edge-workload.a-bbddf04f83
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-253
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 254
  name: edge-workload.a-81a1af7a44
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-254
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 255
  name: edge-workload.a-92399677fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-255
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 256
  name: edge-workload.a-70bc446012
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-256
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 257
  name: edge-workload.a-9c98e88632
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-257
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 258
  name: edge-workload.a-912e2d7e59
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-258
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 259
  name: edge-workload.a-40ac4f7d18
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-259
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 260
  name: edge-workload.a-b9479c11db
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-260
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 261
  name: edge-workload.a-2337b5f484
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-261
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 262
  name: edge-workload.a-4ee7a5ef3d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-262
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 263
  name: edge-workload.a-3fa7c40fb6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-263
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 264
  name: edge-workload.a-247259bd24
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-264
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 265
  name: edge-workload.a-157d2eee68
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-265
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 266
  name: edge-workload.a-1e1f36b65e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-266
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 267
  name: edge-workload.a-7e408a9346
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-267
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 268
  name: edge-workload.a-fca4c9a36c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-268
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 269
  name: edge-workload.a-1bc36c4f2f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-269
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 270
  name: edge-workload.a-531b8181a2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-270
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 271
  name: edge-workload.a-ee3d6bc01e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-271
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 272
  name: edge-workload.a-164c0bf3df
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-272
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 273
  name: edge-workload.a-a9cf8c0763
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-273
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 274
  name: edge-workload.a-be366432d3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-274
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 275
  name: edge-workload.a-6024463ad7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-275
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 276
  name: edge-workload.a-c9566f137b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-276
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 277
  name: edge-workload.a-7e41c6c3e1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-277
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 278
  name: edge-workload.a-c9888589f1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-278
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 279
  name: edge-workload.a-8547ce0730
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-279
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 280
  name: edge-workload.a-448a41229d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-280
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 281
  name: edge-workload.a-26bb808072
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-281
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 282
  name: edge-workload.a-38040f819c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-282
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 283
  name: edge-workload.a-0a3feae969
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-283
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 284
  name: edge-workload.a-335adf0b39
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-284
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 285
  name: edge-workload.a-91014ea479
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-285
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 286
  name: edge-workload.a-a1524c1f70
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-286
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 287
  name: edge-workload.a-ecd96e809e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-287
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 288
  name: edge-workload.a-d62f2e4aef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-288
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 289
  name: edge-workload.a-5ea62469c0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-289
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 290
  name: edge-workload.a-205bd83c96
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-290
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 291
  name: edge-workload.a-228998f6dc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-291
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 292
  name: edge-workload.a-7bfe567122
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-292
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 293
  name: edge-workload.a-8aec264765
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-293
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 294
  name: edge-workload.a-e5c8b1ada2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-294
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 295
  name: edge-workload.a-864adf8531
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-295
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 296
  name: edge-workload.a-3c3b43099a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-296
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 297
  name: edge-workload.a-2b36a624f4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-297
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 298
  name: edge-workload.a-9b5ec40d03
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-298
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 299
  name: edge-workload.a-dd5fbca05b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-299
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 300
  name: edge-workload.a-859e8a9e3b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-300
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 301
  name: edge-workload.a-e320309ad6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-301
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 302
  name: edge-workload.a-bff0906e5f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-302
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 303
  name: edge-workload.a-03a06e7ad7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-303
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 304
  name: edge-workload.a-7e3f96ce81
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-304
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 305
  name: edge-workload.a-d8c73973fa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-305
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 306
  name: edge-workload.a-affe3470bd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-306
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 307
  name: edge-workload.a-3e909b29f7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-307
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 308
  name: edge-workload.a-d9ad004c02
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-308
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 309
  name: edge-workload.a-e36a55c3ac
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-309
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 310
  name: edge-workload.a-3f5549e19b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-310
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 311
  name: edge-workload.a-056b8f859c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-311
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 312
  name: edge-workload.a-d5ecbf72b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-312
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 313
  name: edge-workload.a-da9a9ea066
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-313
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 314
  name: edge-workload.a-8e252f9109
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-314
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 315
  name: edge-workload.a-18fde0b5b4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-315
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 316
  name: edge-workload.a-080a684234
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-316
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 317
  name: edge-workload.a-f83f84a5f7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-317
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 318
  name: edge-workload.a-63e1116a51
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-318
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 319
  name: edge-workload.a-e86caac6f2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-319
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 320
  name: edge-workload.a-9e27933a85
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-320
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 321
  name: edge-workload.a-8e928fdf01
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-321
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 322
  name: edge-workload.a-4e5debc649
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-322
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 323
  name: edge-workload.a-ca205dd1bd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-323
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 324
  name: edge-workload.a-c88ff13116
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-324
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 325
  name: edge-workload.a-53fc5d2dec
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-325
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 326
  name: edge-workload.a-b65dfe2ead
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-326
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 327
  name: edge-workload.a-d04af56b67
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-327
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 328
  name: edge-workload.a-0dbd156065
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-328
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 329
  name: edge-workload.a-a871870f83
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-329
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 330
  name: edge-workload.a-728073f595
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-330
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 331
  name: edge-workload.a-8c9e7079e1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-331
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 332
  name: edge-workload.a-5d7b9bf3d7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-332
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 333
  name: edge-workload.a-d5279c18f4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-333
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 334
  name: edge-workload.a-54824f67ed
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-334
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 335
  name: edge-workload.a-1e4bc1a697
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-335
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 336
  name: edge-workload.a-984fcfd5b4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-336
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 337
  name: edge-workload.a-0d93cc1d80
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-337
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 338
  name: edge-workload.a-d86c173a82
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-338
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 339
  name: edge-workload.a-76a97996cf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-339
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 340
  name: edge-workload.a-285a64b315
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-340
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 341
  name: edge-workload.a-bd0cc4d830
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-341
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 342
  name: edge-workload.a-5d131ab1a3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-342
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 343
  name: edge-workload.a-b87d93f366
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-343
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 344
  name: edge-workload.a-636a1b9579
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-344
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 345
  name: edge-workload.a-24f77cb9d5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-345
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 346
  name: edge-workload.a-3c0941ee83
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-346
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 347
  name: edge-workload.a-d6f9fc49de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-347
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 348
  name: edge-workload.a-4abd80ae4f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-348
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 349
  name: edge-workload.a-ebe59011dd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-349
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 350
  name: edge-workload.a-82a06f5933
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-350
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 351
  name: edge-workload.a-e43054fb72
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-351
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 352
  name: edge-workload.a-a710276b28
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-352
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 353
  name: edge-workload.a-79344af1d9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-353
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 354
  name: edge-workload.a-d1d4f76e77
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-354
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 355
  name: edge-workload.a-d84452d87b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-355
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 356
  name: edge-workload.a-ea181ff0d1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-356
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 357
  name: edge-workload.a-a4516774e9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-357
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 358
  name: edge-workload.a-23f76dfc4c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-358
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 359
  name: edge-workload.a-37deb50b1a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-359
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 360
  name: edge-workload.a-14a464b666
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-360
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 361
  name: edge-workload.a-1a235fc5e2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-361
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 362
  name: edge-workload.a-ab8519014a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-362
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 363
  name: edge-workload.a-c0a215d520
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-363
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 364
  name: edge-workload.a-1579a0d4b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-364
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 365
  name: edge-workload.a-c14f303a36
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-365
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 366
  name: edge-workload.a-9187fb0884
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-366
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 367
  name: edge-workload.a-afba9c6a6c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-367
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 368
  name: edge-workload.a-2f4d32bd47
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-368
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 369
  name: edge-workload.a-73a5b7fbec
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-369
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 370
  name: edge-workload.a-375b5b19be
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-370
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 371
  name: edge-workload.a-a2a2bbb302
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-371
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 372
  name: edge-workload.a-c0052bef57
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-372
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 373
  name: edge-workload.a-3a68bd378a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-373
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 374
  name: edge-workload.a-84b4e3c13b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-374
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 375
  name: edge-workload.a-1366722a6f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-375
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 376
  name: edge-workload.a-66e02cb09f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-376
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 377
  name: edge-workload.a-3eaa6559f7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-377
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 378
  name: edge-workload.a-03d4cf161d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-378
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 379
  name: edge-workload.a-647314f7ad
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-379
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 380
  name: edge-workload.a-0ee48312c2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-380
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 381
  name: edge-workload.a-f424e2cfd5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-381
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 382
  name: edge-workload.a-4940769a7c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-382
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 383
  name: edge-workload.a-1121764707
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-383
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 384
  name: edge-workload.a-dd352a9946
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-384
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 385
  name: edge-workload.a-19beec16b7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-385
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 386
  name: edge-workload.a-67abbbba71
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-386
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 387
  name: edge-workload.a-1c531b02da
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-387
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 388
  name: edge-workload.a-0dc8dc1fc1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-388
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 389
  name: edge-workload.a-60664b970f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-389
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 390
  name: edge-workload.a-771be14506
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-390
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 391
  name: edge-workload.a-e86225934d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-391
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 392
  name: edge-workload.a-1771c1cc46
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-392
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 393
  name: edge-workload.a-256e7e28a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-393
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 394
  name: edge-workload.a-f2abde6597
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-394
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 395
  name: edge-workload.a-90c1f292fa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-395
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 396
  name: edge-workload.a-e4582ed72f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-396
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 397
  name: edge-workload.a-106313d2a6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-397
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 398
  name: edge-workload.a-0d864720d0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-398
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 399
  name: edge-workload.a-47ac67f38e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-399
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 400
  name: edge-workload.a-ce363b97fb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-400
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 401
  name: edge-workload.a-67f28dcd7f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-401
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 402
  name: edge-workload.a-3f8a553528
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-402
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 403
  name: edge-workload.a-a25ca6ca93
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-403
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 404
  name: edge-workload.a-06c1a1f852
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-404
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 405
  name: edge-workload.a-5bae16b550
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-405
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 406
  name: edge-workload.a-fb60f265cf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-406
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 407
  name: edge-workload.a-53f0105eed
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-407
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 408
  name: edge-workload.a-1cedd5a649
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-408
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 409
  name: edge-workload.a-1160744bd1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-409
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 410
  name: edge-workload.a-7dd9384a9e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-410
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 411
  name: edge-workload.a-984e130294
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-411
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 412
  name: edge-workload.a-90404b2945
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-412
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 413
  name: edge-workload.a-b3dc1463a4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-413
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 414
  name: edge-workload.a-b275f01164
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-414
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 415
  name: edge-workload.a-c78d71f42b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-415
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 416
  name: edge-workload.a-8792f8a18b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-416
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 417
  name: edge-workload.a-f235fd9796
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-417
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 418
  name: edge-workload.a-372e035e17
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-418
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 419
  name: edge-workload.a-fff4d25b75
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-419
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 420
  name: edge-workload.a-c8f663fae0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-420
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 421
  name: edge-workload.a-e9ea085c54
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-421
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 422
  name: edge-workload.a-40a1db858e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-422
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 423
  name: edge-workload.a-844e72edd3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-423
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 424
  name: edge-workload.a-7203cc27af
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-424
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 425
  name: edge-workload.a-91866949b4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-425
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 426
  name: edge-workload.a-b468bf7b22
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-426
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 427
  name: edge-workload.a-85064baf39
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-427
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 428
  name: edge-workload.a-5094b26323
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-428
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 429
  name: edge-workload.a-5b2b06114b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-429
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 430
  name: edge-workload.a-8e97a685b6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-430
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 431
  name: edge-workload.a-625cdbde0e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-431
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 432
  name: edge-workload.a-8dbe7f7e94
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-432
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 433
  name: edge-workload.a-631a589b23
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-433
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 434
  name: edge-workload.a-b56cea3322
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-434
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 435
  name: edge-workload.a-6a92e4d17b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-435
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 436
  name: edge-workload.a-7059037f68
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-436
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 437
  name: edge-workload.a-85dc1360f9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-437
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 438
  name: edge-workload.a-77bf83aca6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-438
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 439
  name: edge-workload.a-b6a2cfbefa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-439
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 440
  name: edge-workload.a-5f9b00519f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-440
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 441
  name: edge-workload.a-5475bd0b1e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-441
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 442
  name: edge-workload.a-7f68dcaf4e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-442
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 443
  name: edge-workload.a-a6fcb68a66
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-443
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 444
  name: edge-workload.a-322ad5875b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-444
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 445
  name: edge-workload.a-960203d79a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-445
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 446
  name: edge-workload.a-f29540b62d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-446
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 447
  name: edge-workload.a-0a13515fd7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-447
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 448
  name: edge-workload.a-408adcf856
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-448
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 449
  name: edge-workload.a-0f50115622
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-449
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 450
  name: edge-workload.a-6fafb974a6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-450
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 451
  name: edge-workload.a-592776be62
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-451
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 452
  name: edge-workload.a-4d27fe996d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-452
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 453
  name: edge-workload.a-7c947aba39
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-453
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 454
  name: edge-workload.a-5010badcbc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-454
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 455
  name: edge-workload.a-8c36145e5e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-455
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 456
  name: edge-workload.a-1d678a41f0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-456
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 457
  name: edge-workload.a-536090e92c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-457
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 458
  name: edge-workload.a-2cf0ca5c61
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-458
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 459
  name: edge-workload.a-8e46587875
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-459
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 460
  name: edge-workload.a-b1d453e8da
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-460
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 461
  name: edge-workload.a-79e13bd994
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-461
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 462
  name: edge-workload.a-b56de20104
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-462
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 463
  name: edge-workload.a-948c6ee553
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-463
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 464
  name: edge-workload.a-8bc5086bbd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-464
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 465
  name: edge-workload.a-40b8ffa67c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-465
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 466
  name: edge-workload.a-a726b2676f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-466
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 467
  name: edge-workload.a-4ac07418ff
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-467
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 468
  name: edge-workload.a-95982dc34d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-468
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 469
  name: edge-workload.a-7557fd9abf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-469
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 470
  name: edge-workload.a-430822a6cb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-470
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 471
  name: edge-workload.a-cd84f808f6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-471
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 472
  name: edge-workload.a-1599c38141
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-472
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 473
  name: edge-workload.a-f01266cfcd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-473
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 474
  name: edge-workload.a-ef384d6a27
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-474
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 475
  name: edge-workload.a-06057c695e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-475
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 476
  name: edge-workload.a-b4e18674fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-476
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 477
  name: edge-workload.a-a8c3ea36c1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-477
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 478
  name: edge-workload.a-a404c98999
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-478
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 479
  name: edge-workload.a-0219109791
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-479
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 480
  name: edge-workload.a-d7f2dda990
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-480
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 481
  name: edge-workload.a-0e138604fb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-481
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 482
  name: edge-workload.a-50377fefa8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-482
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 483
  name: edge-workload.a-e24499da9a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-483
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 484
  name: edge-workload.a-d5790787d7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-484
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 485
  name: edge-workload.a-3cbcf72874
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-485
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 486
  name: edge-workload.a-5305bd4260
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-486
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 487
  name: edge-workload.a-3bfc02ac55
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-487
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 488
  name: edge-workload.a-1edf27f3ea
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-488
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 489
  name: edge-workload.a-a465f00baa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-489
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 490
  name: edge-workload.a-17b4bcdb30
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-490
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 491
  name: edge-workload.a-dfa35c52a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-491
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 492
  name: edge-workload.a-57406543b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-492
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 493
  name: edge-workload.a-ebbd212876
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-493
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 494
  name: edge-workload.a-03cc56fb18
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-494
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 495
  name: edge-workload.a-9890a92a46
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-495
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 496
  name: edge-workload.a-39a4d88567
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-496
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 497
  name: edge-workload.a-31dd1eefa2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-497
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 498
  name: edge-workload.a-dd3d646e15
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-498
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 499
  name: edge-workload.a-511f804875
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-499
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 500
  name: edge-workload.a-c95217b966
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-500
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 501
  name: edge-workload.a-22a14211ae
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-501
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 502
  name: edge-workload.a-e4283e30aa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-502
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 503
  name: edge-workload.a-3da73560df
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-503
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 504
  name: edge-workload.a-b8cfbdd70d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-504
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 505
  name: edge-workload.a-11f25fbda5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-505
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 506
  name: edge-workload.a-9a4ab3a959
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-506
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 507
  name: edge-workload.a-c5c40c266a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-507
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 508
  name: edge-workload.a-a1727ed218
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-508
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 509
  name: edge-workload.a-b2627fd4ef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-509
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 510
  name: edge-workload.a-51cb00158e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-510
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 511
  name: edge-workload.a-fd5061e645
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-511
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 512
  name: edge-workload.a-87dabc835e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-512
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 513
  name: edge-workload.a-5f9cde8108
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-513
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 514
  name: edge-workload.a-bf591b23bd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-514
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 515
  name: edge-workload.a-c60f8914d5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-515
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 516
  name: edge-workload.a-485747e6b7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-516
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 517
  name: edge-workload.a-0f23e9b9b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-517
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 518
  name: edge-workload.a-b340dd27aa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-518
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 519
  name: edge-workload.a-76e678895c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-519
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 520
  name: edge-workload.a-7c7c9bc8e5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-520
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 521
  name: edge-workload.a-8e3d5aa2ce
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-521
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 522
  name: edge-workload.a-469acd32ba
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-522
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 523
  name: edge-workload.a-7683d837cf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-523
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 524
  name: edge-workload.a-a37f567d9d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-524
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 525
  name: edge-workload.a-6036183a85
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-525
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 526
  name: edge-workload.a-849b3a6f2c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-526
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 527
  name: edge-workload.a-38aba9826e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-527
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 528
  name: edge-workload.a-5c8bd69f8b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-528
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 529
  name: edge-workload.a-018d20aa50
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-529
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 530
  name: edge-workload.a-20c6e005fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-530
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 531
  name: edge-workload.a-a6ae20f257
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-531
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 532
  name: edge-workload.a-759855066d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-532
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 533
  name: edge-workload.a-906ea9abd8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-533
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 534
  name: edge-workload.a-2bf621f645
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-534
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 535
  name: edge-workload.a-afe9aff958
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-535
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 536
  name: edge-workload.a-7ee13a60a4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-536
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 537
  name: edge-workload.a-67665cf40d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-537
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 538
  name: edge-workload.a-cc5803a185
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-538
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 539
  name: edge-workload.a-b24d9a5d9b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-539
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 540
  name: edge-workload.a-b8c6e83adc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-540
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 541
  name: edge-workload.a-c5e9d9a91e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-541
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 542
  name: edge-workload.a-945fc923a1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-542
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 543
  name: edge-workload.a-2f9be3576b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-543
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 544
  name: edge-workload.a-4ade638683
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-544
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 545
  name: edge-workload.a-81b32ede63
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-545
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 546
  name: edge-workload.a-348ae84159
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-546
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 547
  name: edge-workload.a-567b25e57f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-547
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 548
  name: edge-workload.a-0b4fc2aebd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-548
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 549
  name: edge-workload.a-7f70aef483
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-549
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 550
  name: edge-workload.a-afcf471d08
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-550
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 551
  name: edge-workload.a-8d40da2430
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-551
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 552
  name: edge-workload.a-2bfaea46f9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-552
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 553
  name: edge-workload.a-7f562d6a28
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-553
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 554
  name: edge-workload.a-adb93fb8c8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-554
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 555
  name: edge-workload.a-b235eab322
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-555
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 556
  name: edge-workload.a-877c7ec7eb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-556
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 557
  name: edge-workload.a-117f8a67aa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-557
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 558
  name: edge-workload.a-89e6f23225
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-558
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 559
  name: edge-workload.a-9003b7a692
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-559
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 560
  name: edge-workload.a-ffc990cdbb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-560
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 561
  name: edge-workload.a-e994fb94a2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-561
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 562
  name: edge-workload.a-ed0be1f8e6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-562
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 563
  name: edge-workload.a-7ddb16d8d9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-563
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 564
  name: edge-workload.a-cfd0399776
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-564
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 565
  name: edge-workload.a-0ecbde6de6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-565
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 566
  name: edge-workload.a-a5a04811e5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-566
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 567
  name: edge-workload.a-03189878de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-567
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 568
  name: edge-workload.a-575d5a1c01
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-568
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 569
  name: edge-workload.a-9c876b00f5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-569
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 570
  name: edge-workload.a-10349f51fe
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-570
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 571
  name: edge-workload.a-6f15da1e54
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-571
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 572
  name: edge-workload.a-8c691cd498
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-572
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 573
  name: edge-workload.a-2dc3289e4a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-573
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 574
  name: edge-workload.a-dbcc97dd30
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-574
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 575
  name: edge-workload.a-7024fd6093
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-575
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 576
  name: edge-workload.a-ddec054e17
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-576
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 577
  name: edge-workload.a-0cff134aaa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-577
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 578
  name: edge-workload.a-994928eccd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-578
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 579
  name: edge-workload.a-3db50cc2eb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-579
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 580
  name: edge-workload.a-dd9b358502
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-580
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 581
  name: edge-workload.a-2b5ed02105
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-581
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 582
  name: edge-workload.a-bba779f475
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-582
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 583
  name: edge-workload.a-c7229d03e7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-583
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 584
  name: edge-workload.a-6796f8a1f3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-584
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 585
  name: edge-workload.a-17a38ff94a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-585
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 586
  name: edge-workload.a-068f15cc2b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-586
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 587
  name: edge-workload.a-16dd589d81
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-587
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 588
  name: edge-workload.a-71e0cb232c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-588
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 589
  name: edge-workload.a-91d78ef5a3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-589
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 590
  name: edge-workload.a-e78fc6cf4a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-590
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 591
  name: edge-workload.a-028faf271b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-591
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 592
  name: edge-workload.a-374b8ffe40
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-592
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 593
  name: edge-workload.a-a105bfcc6b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-593
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 594
  name: edge-workload.a-c73c6d018e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-594
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 595
  name: edge-workload.a-7d2d0380cf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-595
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 596
  name: edge-workload.a-141b98c1a2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-596
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 597
  name: edge-workload.a-ca2a290481
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-597
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 598
  name: edge-workload.a-8710d4ea77
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-598
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 599
  name: edge-workload.a-0089da4d5f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-599
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 600
  name: edge-workload.a-c420ff8b69
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-600
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 601
  name: edge-workload.a-3e6b6823fe
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-601
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 602
  name: edge-workload.a-47d4cbd740
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-602
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 603
  name: edge-workload.a-f17a58b888
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-603
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 604
  name: edge-workload.a-d928048d79
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-604
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 605
  name: edge-workload.a-8b74a247b5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-605
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 606
  name: edge-workload.a-29863866fd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-606
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 607
  name: edge-workload.a-69874d0660
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-607
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 608
  name: edge-workload.a-65995b0ff1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-608
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 609
  name: edge-workload.a-bf9edb29f8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-609
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 610
  name: edge-workload.a-a95066456b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-610
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 611
  name: edge-workload.a-63b37923be
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-611
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 612
  name: edge-workload.a-c3bd1932a0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-612
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 613
  name: edge-workload.a-1b729e0864
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-613
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 614
  name: edge-workload.a-84b41e29de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-614
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 615
  name: edge-workload.a-a3e4f050e7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-615
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 616
  name: edge-workload.a-62afae1221
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-616
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 617
  name: edge-workload.a-394c07396e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-617
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 618
  name: edge-workload.a-2fe39af939
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-618
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 619
  name: edge-workload.a-5f02da5c4b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-619
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 620
  name: edge-workload.a-89ccb887df
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-620
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 621
  name: edge-workload.a-576fbd8b43
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-621
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 622
  name: edge-workload.a-d3982a1797
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-622
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 623
  name: edge-workload.a-515335d0c9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-623
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 624
  name: edge-workload.a-28ce020a70
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-624
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 625
  name: edge-workload.a-76ac155bf2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-625
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 626
  name: edge-workload.a-ad9de8aa7a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-626
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 627
  name: edge-workload.a-a6ac68a551
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-627
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 628
  name: edge-workload.a-2588aa8953
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-628
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 629
  name: edge-workload.a-aeace0a78b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-629
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 630
  name: edge-workload.a-71f078db16
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-630
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 631
  name: edge-workload.a-8676a8af74
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-631
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 632
  name: edge-workload.a-d11463f029
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-632
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 633
  name: edge-workload.a-6b5a547476
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-633
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 634
  name: edge-workload.a-94a0e8ea83
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-634
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 635
  name: edge-workload.a-d3b82837c9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-635
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 636
  name: edge-workload.a-6fdd5fc29c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-636
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 637
  name: edge-workload.a-e2a2cd6064
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-637
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 638
  name: edge-workload.a-d56a4ee1fa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-638
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 639
  name: edge-workload.a-2e20ac78ce
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-639
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 640
  name: edge-workload.a-7c0b000583
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-640
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 641
  name: edge-workload.a-1a3785ead9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-641
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 642
  name: edge-workload.a-b4bb5dd12b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-642
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 643
  name: edge-workload.a-3ace424d16
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-643
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 644
  name: edge-workload.a-3cc4619aa1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-644
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 645
  name: edge-workload.a-2383d5b411
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-645
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 646
  name: edge-workload.a-1e09ed072c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-646
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 647
  name: edge-workload.a-80a99ae18c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-647
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 648
  name: edge-workload.a-fdb3c90538
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-648
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 649
  name: edge-workload.a-90c1187b06
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-649
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 650
  name: edge-workload.a-a178c4df01
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-650
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 651
  name: edge-workload.a-6706011e17
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-651
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 652
  name: edge-workload.a-f08875a8ca
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-652
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 653
  name: edge-workload.a-9e4feb401b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-653
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 654
  name: edge-workload.a-c24ff9c338
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-654
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 655
  name: edge-workload.a-511ce7b977
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-655
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 656
  name: edge-workload.a-1a1b370b22
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-656
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 657
  name: edge-workload.a-5dc3888939
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-657
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 658
  name: edge-workload.a-cf7bfc8717
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-658
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 659
  name: edge-workload.a-5d5243a477
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-659
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 660
  name: edge-workload.a-500f990184
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-660
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 661
  name: edge-workload.a-a0a8c2b670
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-661
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 662
  name: edge-workload.a-dd49a63ae8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-662
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 663
  name: edge-workload.a-bed4adc152
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-663
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 664
  name: edge-workload.a-d08cb6a269
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-664
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 665
  name: edge-workload.a-f04a6225eb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-665
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 666
  name: edge-workload.a-5d45c44554
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-666
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 667
  name: edge-workload.a-ca2b7dc0a8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-667
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 668
  name: edge-workload.a-3bda19cfff
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-668
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 669
  name: edge-workload.a-1bd05e11b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-669
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 670
  name: edge-workload.a-fc908bef46
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-670
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 671
  name: edge-workload.a-e78cd7fd5b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-671
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 672
  name: edge-workload.a-c998d16b01
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-672
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 673
  name: edge-workload.a-9294c86b44
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-673
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 674
  name: edge-workload.a-9a4343fa13
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-674
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 675
  name: edge-workload.a-a61ec769be
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-675
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 676
  name: edge-workload.a-2c017340c3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-676
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 677
  name: edge-workload.a-28fe1ea263
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-677
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 678
  name: edge-workload.a-9c173b020d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-678
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 679
  name: edge-workload.a-d92c34b6b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-679
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 680
  name: edge-workload.a-429c8ba6d8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-680
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 681
  name: edge-workload.a-075f563229
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-681
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 682
  name: edge-workload.a-f3a32ef9c5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-682
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 683
  name: edge-workload.a-de75a3f8a1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-683
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 684
  name: edge-workload.a-af82e745e4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-684
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 685
  name: edge-workload.a-39f661e5a3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-685
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 686
  name: edge-workload.a-e073057420
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-686
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 687
  name: edge-workload.a-4ec04d77e0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-687
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 688
  name: edge-workload.a-f55c15336d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-688
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 689
  name: edge-workload.a-f22e5b0bcb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-689
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 690
  name: edge-workload.a-00ea1bca99
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-690
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 691
  name: edge-workload.a-6e3641500d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-691
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 692
  name: edge-workload.a-6350a0ce56
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-692
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 693
  name: edge-workload.a-047597a03d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-693
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 694
  name: edge-workload.a-1212c1731e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-694
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 695
  name: edge-workload.a-13ef87018f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-695
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 696
  name: edge-workload.a-7a4336f524
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-696
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 697
  name: edge-workload.a-4f3c934866
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-697
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 698
  name: edge-workload.a-74f000bc63
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-698
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 699
  name: edge-workload.a-273212683f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-699
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 700
  name: edge-workload.a-9c69cae9b9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-700
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 701
  name: edge-workload.a-dc31dcb399
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-701
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 702
  name: edge-workload.a-d71df06bd3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-702
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 703
  name: edge-workload.a-03dbb8d7b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-703
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 704
  name: edge-workload.a-6203d9e0a3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-704
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 705
  name: edge-workload.a-ac3abf6c30
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-705
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 706
  name: edge-workload.a-c6596c8ebc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-706
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 707
  name: edge-workload.a-7f994096f9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-707
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 708
  name: edge-workload.a-09284a830c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-708
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 709
  name: edge-workload.a-1200c608a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-709
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 710
  name: edge-workload.a-812a0f03a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-710
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 711
  name: edge-workload.a-555f60e4d4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-711
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 712
  name: edge-workload.a-5af2016dc3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-712
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 713
  name: edge-workload.a-58da84b83c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-713
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 714
  name: edge-workload.a-8079cc4cf1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-714
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 715
  name: edge-workload.a-e7cd03b3b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-715
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 716
  name: edge-workload.a-dbcb324f47
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-716
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 717
  name: edge-workload.a-2247ad1e13
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-717
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 718
  name: edge-workload.a-84e092271f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-718
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 719
  name: edge-workload.a-0f2d0e6903
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-719
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 720
  name: edge-workload.a-120a2b9cf5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-720
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 721
  name: edge-workload.a-656cfad3de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-721
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 722
  name: edge-workload.a-e1c7d58151
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-722
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 723
  name: edge-workload.a-cdc3bb4510
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-723
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 724
  name: edge-workload.a-463d1030e0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-724
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 725
  name: edge-workload.a-4697915718
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-725
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 726
  name: edge-workload.a-41b87adb8f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-726
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 727
  name: edge-workload.a-e033ef88f6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-727
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 728
  name: edge-workload.a-d71dec22ac
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-728
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 729
  name: edge-workload.a-f0af6f3478
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-729
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 730
  name: edge-workload.a-101579c6a5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-730
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 731
  name: edge-workload.a-f17ca4e1b5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-731
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 732
  name: edge-workload.a-af72239361
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-732
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 733
  name: edge-workload.a-babf728e69
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-733
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 734
  name: edge-workload.a-8e8ff709ef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-734
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 735
  name: edge-workload.a-0406c76850
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-735
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 736
  name: edge-workload.a-5c48b8fa70
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-736
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 737
  name: edge-workload.a-3f58640ffd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-737
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 738
  name: edge-workload.a-17a330d6e0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-738
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 739
  name: edge-workload.a-5709cf97d8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-739
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 740
  name: edge-workload.a-bebe6cae40
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-740
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 741
  name: edge-workload.a-aa8427dfa7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-741
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 742
  name: edge-workload.a-b9eca0411d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-742
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 743
  name: edge-workload.a-2013000101
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-743
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 744
  name: edge-workload.a-e564c370bb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-744
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 745
  name: edge-workload.a-02ff6a3bc2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-745
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 746
  name: edge-workload.a-284cbfb964
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-746
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 747
  name: edge-workload.a-3e2ec74b0b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-747
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 748
  name: edge-workload.a-6810d3ccad
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-748
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 749
  name: edge-workload.a-1606e03553
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-749
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 750
  name: edge-workload.a-9a554c5b8e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-750
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 751
  name: edge-workload.a-546043cf59
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-751
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 752
  name: edge-workload.a-b2ad5812f1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-752
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 753
  name: edge-workload.a-c4b86f1696
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-753
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 754
  name: edge-workload.a-b115b74141
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-754
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 755
  name: edge-workload.a-77f2e14ce7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-755
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 756
  name: edge-workload.a-e52e7bc20e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-756
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 757
  name: edge-workload.a-2fac9c303f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-757
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 758
  name: edge-workload.a-8f42050d1f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-758
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 759
  name: edge-workload.a-c16efe954b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-759
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 760
  name: edge-workload.a-0fee78decd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-760
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 761
  name: edge-workload.a-86b74a27b8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-761
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 762
  name: edge-workload.a-268f5ed01f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-762
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 763
  name: edge-workload.a-5844a3d97b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-763
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 764
  name: edge-workload.a-bdfd19fbf8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-764
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 765
  name: edge-workload.a-1870651dc9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-765
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 766
  name: edge-workload.a-ed7f4a8660
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-766
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 767
  name: edge-workload.a-27623fa25d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-767
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 768
  name: edge-workload.a-023b0ea60c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-768
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 769
  name: edge-workload.a-8749579951
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-769
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 770
  name: edge-workload.a-84db8567a4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-770
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 771
  name: edge-workload.a-9b2c7c9a96
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-771
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 772
  name: edge-workload.a-b07ad0bbfb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-772
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 773
  name: edge-workload.a-8579b22f90
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-773
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 774
  name: edge-workload.a-cad1cbd587
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-774
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 775
  name: edge-workload.a-d6f5c4c271
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-775
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 776
  name: edge-workload.a-5b104849ed
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-776
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 777
  name: edge-workload.a-e98a8c019d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-777
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 778
  name: edge-workload.a-b615c78879
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-778
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 779
  name: edge-workload.a-c5d5f7d4a2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-779
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 780
  name: edge-workload.a-233495e0b8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-780
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 781
  name: edge-workload.a-dafabf26c5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-781
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 782
  name: edge-workload.a-1816f0c1f0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-782
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 783
  name: edge-workload.a-3cadd1ca53
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-783
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 784
  name: edge-workload.a-6dc4b25e1c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-784
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 785
  name: edge-workload.a-81c7c2bfcc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-785
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 786
  name: edge-workload.a-775adaea92
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-786
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 787
  name: edge-workload.a-51fdaffad3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-787
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 788
  name: edge-workload.a-428cd73286
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-788
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 789
  name: edge-workload.a-4ed4c2446d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-789
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 790
  name: edge-workload.a-88cd6f2692
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-790
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 791
  name: edge-workload.a-a07c0f4049
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-791
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 792
  name: edge-workload.a-3a660059a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-792
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 793
  name: edge-workload.a-4b2af557fb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-793
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 794
  name: edge-workload.a-e498c16887
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-794
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 795
  name: edge-workload.a-baef4b254b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-795
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 796
  name: edge-workload.a-b1335a6af1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-796
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 797
  name: edge-workload.a-0095a42b95
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-797
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 798
  name: edge-workload.a-8513985da1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-798
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 799
  name: edge-workload.a-d6ec02adf6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-799
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 800
  name: edge-workload.a-66244a264f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-800
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 801
  name: edge-workload.a-69747bb448
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-801
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 802
  name: edge-workload.a-b03aa6e61d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-802
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 803
  name: edge-workload.a-f5b9a47586
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-803
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 804
  name: edge-workload.a-d09a7ff228
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-804
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 805
  name: edge-workload.a-6d4e93f1ab
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-805
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 806
  name: edge-workload.a-0aff29b397
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-806
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 807
  name: edge-workload.a-b01653f254
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-807
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 808
  name: edge-workload.a-2483d9d0fc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-808
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 809
  name: edge-workload.a-f6cf5f1530
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-809
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 810
  name: edge-workload.a-138b178484
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-810
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 811
  name: edge-workload.a-3c8d73a302
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-811
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 812
  name: edge-workload.a-4f0faa27d5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-812
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 813
  name: edge-workload.a-1adc099b29
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-813
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 814
  name: edge-workload.a-a55059fbe9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-814
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 815
  name: edge-workload.a-6c89fbe61e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-815
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 816
  name: edge-workload.a-f654f70ef7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-816
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 817
  name: edge-workload.a-170a1ba9a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-817
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 818
  name: edge-workload.a-ac3314cf97
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-818
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 819
  name: edge-workload.a-4760d55296
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-819
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 820
  name: edge-workload.a-85284fb56f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-820
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 821
  name: edge-workload.a-3d08cc1d52
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-821
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 822
  name: edge-workload.a-aeb14393be
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-822
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 823
  name: edge-workload.a-43f1e3c222
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-823
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 824
  name: edge-workload.a-1706561bd0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-824
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 825
  name: edge-workload.a-260183cd9b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-825
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 826
  name: edge-workload.a-e6d78d0923
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-826
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 827
  name: edge-workload.a-7c9c06e696
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-827
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 828
  name: edge-workload.a-a43af55d93
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-828
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 829
  name: edge-workload.a-8138f908af
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-829
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 830
  name: edge-workload.a-b3ec7590d7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-830
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 831
  name: edge-workload.a-a0c1d57e51
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-831
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 832
  name: edge-workload.a-367e04809a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-832
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 833
  name: edge-workload.a-721aeabcee
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-833
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 834
  name: edge-workload.a-4faa977cc0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-834
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 835
  name: edge-workload.a-38dae16177
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-835
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 836
  name: edge-workload.a-6e2505fb3a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-836
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 837
  name: edge-workload.a-40beaa437e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-837
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 838
  name: edge-workload.a-2863512499
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-838
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 839
  name: edge-workload.a-f130abfd7b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-839
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 840
  name: edge-workload.a-61619c1173
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-840
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 841
  name: edge-workload.a-64879651e9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-841
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 842
  name: edge-workload.a-4c9981a07f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-842
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 843
  name: edge-workload.a-4281f2b90a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-843
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 844
  name: edge-workload.a-ae4f93f0b0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-844
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 845
  name: edge-workload.a-2d4004b80a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-845
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 846
  name: edge-workload.a-e9e20d82f5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-846
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 847
  name: edge-workload.a-be852700e2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-847
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 848
  name: edge-workload.a-3f3dc8a3a5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-848
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 849
  name: edge-workload.a-3708dbb8d5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-849
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 850
  name: edge-workload.a-42295dd1af
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-850
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 851
  name: edge-workload.a-dc60274ce6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-851
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 852
  name: edge-workload.a-2803447b44
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-852
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 853
  name: edge-workload.a-226175cdf2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-853
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 854
  name: edge-workload.a-885f25c507
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-854
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 855
  name: edge-workload.a-dd7f16dff1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-855
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 856
  name: edge-workload.a-f668d26613
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-856
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 857
  name: edge-workload.a-3a24940645
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-857
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 858
  name: edge-workload.a-84634fb18a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-858
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 859
  name: edge-workload.a-19f40bb954
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-859
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 860
  name: edge-workload.a-adf2d32a90
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-860
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 861
  name: edge-workload.a-8261c3ee58
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-861
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 862
  name: edge-workload.a-5b21e9cc73
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-862
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 863
  name: edge-workload.a-9e585a28a5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-863
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 864
  name: edge-workload.a-9a7a73b138
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-864
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 865
  name: edge-workload.a-4f90159ec8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-865
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 866
  name: edge-workload.a-7856977bb5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-866
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 867
  name: edge-workload.a-e5c3c95534
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-867
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 868
  name: edge-workload.a-970ec772ab
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-868
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 869
  name: edge-workload.a-e0f1c2d6ec
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-869
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 870
  name: edge-workload.a-b5b6d10e16
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-870
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 871
  name: edge-workload.a-0d73b8212d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-871
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 872
  name: edge-workload.a-039c1c92df
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-872
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 873
  name: edge-workload.a-90b007633c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-873
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 874
  name: edge-workload.a-fad6bd48f9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-874
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 875
  name: edge-workload.a-c9a4394f3c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-875
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 876
  name: edge-workload.a-b4d64418f6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-876
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 877
  name: edge-workload.a-a2e9012916
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-877
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 878
  name: edge-workload.a-a6177ff21a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-878
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 879
  name: edge-workload.a-885695102d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-879
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 880
  name: edge-workload.a-8ff358d811
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-880
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 881
  name: edge-workload.a-96d06651de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-881
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 882
  name: edge-workload.a-6453421947
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-882
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 883
  name: edge-workload.a-7f88075137
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-883
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 884
  name: edge-workload.a-054babacea
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-884
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 885
  name: edge-workload.a-ba6206d321
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-885
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 886
  name: edge-workload.a-dfa0c70cae
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-886
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 887
  name: edge-workload.a-5c7e0ca053
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-887
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 888
  name: edge-workload.a-8fc905aacd
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-888
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 889
  name: edge-workload.a-fdd44a102d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-889
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 890
  name: edge-workload.a-8d3fbc590b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-890
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 891
  name: edge-workload.a-d7670c25ef
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-891
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 892
  name: edge-workload.a-396d465fb8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-892
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 893
  name: edge-workload.a-37a375d0b8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-893
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 894
  name: edge-workload.a-5b5c70b3ca
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-894
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 895
  name: edge-workload.a-2bbd20f009
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-895
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 896
  name: edge-workload.a-e0875a2638
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-896
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 897
  name: edge-workload.a-ad19a2168a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-897
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 898
  name: edge-workload.a-04a5663215
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-898
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 899
  name: edge-workload.a-631c96152e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-899
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 900
  name: edge-workload.a-17aa99c181
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-900
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 901
  name: edge-workload.a-47647c6e90
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-901
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 902
  name: edge-workload.a-f2f1c88556
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-902
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 903
  name: edge-workload.a-b5011758e2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-903
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 904
  name: edge-workload.a-9ee9b65ae0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-904
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 905
  name: edge-workload.a-6dee111673
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-905
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 906
  name: edge-workload.a-688c4900e9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-906
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 907
  name: edge-workload.a-3f5bb6d36f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-907
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 908
  name: edge-workload.a-ff23846fce
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-908
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 909
  name: edge-workload.a-7f6594a83f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-909
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 910
  name: edge-workload.a-9fdb57bc60
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-910
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 911
  name: edge-workload.a-4f82362259
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-911
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 912
  name: edge-workload.a-7096007d8e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-912
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 913
  name: edge-workload.a-56d7a441f6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-913
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 914
  name: edge-workload.a-dbd68dbc57
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-914
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 915
  name: edge-workload.a-270bbbdbd8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-915
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 916
  name: edge-workload.a-b14a991bcc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-916
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 917
  name: edge-workload.a-0fadb85abc
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-917
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 918
  name: edge-workload.a-67bbf5379f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-918
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 919
  name: edge-workload.a-de13a15a2b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-919
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 920
  name: edge-workload.a-e404415e92
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-920
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 921
  name: edge-workload.a-30cd7baf4e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-921
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 922
  name: edge-workload.a-5837ca40a7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-922
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 923
  name: edge-workload.a-fcf3042eb4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-923
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 924
  name: edge-workload.a-fd6cd68c63
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-924
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 925
  name: edge-workload.a-284957d319
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-925
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 926
  name: edge-workload.a-e588671518
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-926
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 927
  name: edge-workload.a-c2fbbcef9e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-927
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 928
  name: edge-workload.a-7619ce4075
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-928
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 929
  name: edge-workload.a-bd6f3a26f5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-929
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 930
  name: edge-workload.a-6c3b7c719a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-930
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 931
  name: edge-workload.a-9970ee5016
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-931
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 932
  name: edge-workload.a-a6a5a4901e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-932
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 933
  name: edge-workload.a-7bc72834c1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-933
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 934
  name: edge-workload.a-284d93a015
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-934
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 935
  name: edge-workload.a-1f782e454e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-935
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 936
  name: edge-workload.a-dc98a92e4b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-936
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 937
  name: edge-workload.a-c8b9cbf421
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-937
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 938
  name: edge-workload.a-2ef96b8dc5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-938
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 939
  name: edge-workload.a-abfa8b0428
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-939
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 940
  name: edge-workload.a-be4a3bea9c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-940
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 941
  name: edge-workload.a-dda06a52f3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-941
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 942
  name: edge-workload.a-abf88de5f2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-942
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 943
  name: edge-workload.a-ab79f13dc2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-943
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 944
  name: edge-workload.a-eb1b3eff1c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-944
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 945
  name: edge-workload.a-b46e977bb9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-945
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 946
  name: edge-workload.a-ad39fffa1e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-946
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 947
  name: edge-workload.a-9cee425d8b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-947
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 948
  name: edge-workload.a-4bd350b928
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-948
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 949
  name: edge-workload.a-9c860f3156
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-949
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 950
  name: edge-workload.a-5c46b6b703
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-950
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 951
  name: edge-workload.a-7b7b3f87b2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-951
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 952
  name: edge-workload.a-8e2a2a2557
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-952
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 953
  name: edge-workload.a-af2707828a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-953
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 954
  name: edge-workload.a-fdee5c733c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-954
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 955
  name: edge-workload.a-f0820d6ef7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-955
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 956
  name: edge-workload.a-161f096b1c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-956
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 957
  name: edge-workload.a-0358a83482
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-957
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 958
  name: edge-workload.a-7a389ae441
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-958
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 959
  name: edge-workload.a-7c411b27f0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-959
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 960
  name: edge-workload.a-8aa42f4145
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-960
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 961
  name: edge-workload.a-5bbcfb90a9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-961
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 962
  name: edge-workload.a-4aa4c3aaa0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-962
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 963
  name: edge-workload.a-793a264360
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-963
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 964
  name: edge-workload.a-ad75d5788c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-964
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 965
  name: edge-workload.a-fa81a9140a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-965
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 966
  name: edge-workload.a-43de11639d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-966
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 967
  name: edge-workload.a-4bbf61b5fe
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-967
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 968
  name: edge-workload.a-1a8917e914
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-968
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 969
  name: edge-workload.a-cf99058db0
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-969
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 970
  name: edge-workload.a-c5c771a6fb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-970
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 971
  name: edge-workload.a-873ff91385
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-971
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 972
  name: edge-workload.a-e4079e385a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-972
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 973
  name: edge-workload.a-74636014f1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-973
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 974
  name: edge-workload.a-a60dab1d65
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-974
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 975
  name: edge-workload.a-15c5116901
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-975
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 976
  name: edge-workload.a-e9022b2362
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-976
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 977
  name: edge-workload.a-e780b36463
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-977
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 978
  name: edge-workload.a-b20df884de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-978
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 979
  name: edge-workload.a-5e766ef1de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-979
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 980
  name: edge-workload.a-77b1a05cf5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-980
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 981
  name: edge-workload.a-232bc94fa1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-981
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 982
  name: edge-workload.a-f661dada3a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-982
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 983
  name: edge-workload.a-e6482d239a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-983
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 984
  name: edge-workload.a-ac882adc27
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-984
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 985
  name: edge-workload.a-98d452d0ab
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-985
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 986
  name: edge-workload.a-b9dcd4d41b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-986
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 987
  name: edge-workload.a-d82b568eb6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-987
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 988
  name: edge-workload.a-71709fe773
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-988
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 989
  name: edge-workload.a-fc0e102428
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-989
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 990
  name: edge-workload.a-ecdda0f8f2
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-990
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 991
  name: edge-workload.a-171954f166
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-991
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 992
  name: edge-workload.a-717b773356
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-992
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 993
  name: edge-workload.a-552dad05a3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-993
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 994
  name: edge-workload.a-f202d9593c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-994
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 995
  name: edge-workload.a-df681f9922
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-995
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 996
  name: edge-workload.a-958754f56c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-996
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 997
  name: edge-workload.a-5ee46813f4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-997
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 998
  name: edge-workload.a-7f68ef2713
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-998
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 999
  name: edge-workload.a-9de21cd733
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-999
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 10
  name: edge-workload.a-b8faa639c6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-10
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 11
  name: edge-workload.a-5e4bcc63de
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-11
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 12
  name: edge-workload.a-db9280115a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-12
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 13
  name: edge-workload.a-8bf6cf1873
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-13
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 14
  name: edge-workload.a-0ed0df2083
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-14
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 15
  name: edge-workload.a-5e471498bf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-15
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 16
  name: edge-workload.a-7484c16093
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-16
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 17
  name: edge-workload.a-e09f89b22b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-17
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 18
  name: edge-workload.a-7432917773
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-18
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 19
  name: edge-workload.a-6cc4690526
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-19
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 20
  name: edge-workload.a-91ddcb0a62
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-20
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 21
  name: edge-workload.a-033a6b614d
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-21
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 22
  name: edge-workload.a-51e3cdc59e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-22
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 23
  name: edge-workload.a-26a540f832
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-23
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 24
  name: edge-workload.a-d604884cc3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-24
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 25
  name: edge-workload.a-8f11c57b07
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-25
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 26
  name: edge-workload.a-62f8bfe7f4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-26
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 27
  name: edge-workload.a-7207916aaa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-27
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 28
  name: edge-workload.a-992d4d6b80
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-28
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 29
  name: edge-workload.a-b32d7b5653
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-29
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 30
  name: edge-workload.a-6dc7169022
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-30
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 31
  name: edge-workload.a-ce9d3c2fc8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-31
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 32
  name: edge-workload.a-181eadc37f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-32
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 33
  name: edge-workload.a-016de2cf70
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-33
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 34
  name: edge-workload.a-903c00cc3f
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-34
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 35
  name: edge-workload.a-a8c119c3e6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-35
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 36
  name: edge-workload.a-0b519d0a30
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-36
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 37
  name: edge-workload.a-784255ab11
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-37
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 38
  name: edge-workload.a-eb4ee7f267
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-38
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 39
  name: edge-workload.a-103fcee5e6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-39
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 40
  name: edge-workload.a-ec5a223ff7
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-40
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 41
  name: edge-workload.a-bb1da10145
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-41
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 42
  name: edge-workload.a-c6f3904744
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-42
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 43
  name: edge-workload.a-b1a63415a6
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-43
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 44
  name: edge-workload.a-f47ad5f486
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-44
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 45
  name: edge-workload.a-53c75a48e5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-45
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 46
  name: edge-workload.a-47cda7cc84
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-46
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 47
  name: edge-workload.a-6bc25eba51
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-47
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 48
  name: edge-workload.a-0aeeea4627
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-48
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 49
  name: edge-workload.a-12aebdcdba
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-49
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 50
  name: edge-workload.a-d63957b16a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-50
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 51
  name: edge-workload.a-6fb43b0df5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-51
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 52
  name: edge-workload.a-c4731b4139
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-52
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 53
  name: edge-workload.a-c90d8c8b12
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-53
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 54
  name: edge-workload.a-989799c396
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-54
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 55
  name: edge-workload.a-2bf9f658d9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-55
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 56
  name: edge-workload.a-e1ad24b1da
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-56
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 57
  name: edge-workload.a-b3eddc66b3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-57
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 58
  name: edge-workload.a-5af10549fa
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-58
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 59
  name: edge-workload.a-786f983cb5
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-59
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 60
  name: edge-workload.a-d6a46e433b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-60
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 61
  name: edge-workload.a-0a077629af
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-61
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 62
  name: edge-workload.a-1272e91a4a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-62
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 63
  name: edge-workload.a-5739c36275
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-63
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 64
  name: edge-workload.a-4fcf9d2099
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-64
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 65
  name: edge-workload.a-1edebdb429
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-65
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 66
  name: edge-workload.a-af54124eda
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-66
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 67
  name: edge-workload.a-6ee779696e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-67
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 68
  name: edge-workload.a-c793275c36
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-68
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 69
  name: edge-workload.a-c137707961
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-69
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 70
  name: edge-workload.a-f597be2be9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-70
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 71
  name: edge-workload.a-38e7eca28e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-71
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 72
  name: edge-workload.a-9f25f8f237
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-72
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 73
  name: edge-workload.a-56195ff175
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-73
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 74
  name: edge-workload.a-3669275481
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-74
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 75
  name: edge-workload.a-7dc852d073
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-75
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 76
  name: edge-workload.a-d763b1d409
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-76
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 77
  name: edge-workload.a-8a85970a38
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-77
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 78
  name: edge-workload.a-e22393a95a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-78
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 79
  name: edge-workload.a-0cf7d23425
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-79
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 80
  name: edge-workload.a-1899f82afb
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-80
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 81
  name: edge-workload.a-aa1393de24
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-81
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 82
  name: edge-workload.a-b4cd16de8c
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-82
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 83
  name: edge-workload.a-0580b866c1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-83
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 84
  name: edge-workload.a-69b2508080
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-84
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 85
  name: edge-workload.a-1e4aa4edaf
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-85
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 86
  name: edge-workload.a-0c757e36a1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-86
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 87
  name: edge-workload.a-589b92fe0b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-87
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 88
  name: edge-workload.a-9c2edd42f1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-88
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 89
  name: edge-workload.a-78f03bf787
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-89
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 90
  name: edge-workload.a-c788a288d8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-90
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 91
  name: edge-workload.a-ab8148d4e9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-91
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 92
  name: edge-workload.a-317b030d6b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-92
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 93
  name: edge-workload.a-d10077010a
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-93
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 94
  name: edge-workload.a-5a6733fdd4
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-94
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 95
  name: edge-workload.a-78ee613542
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-95
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 96
  name: edge-workload.a-6ac23eac5e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-96
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 97
  name: edge-workload.a-43c579c6e9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-97
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 98
  name: edge-workload.a-c8bc596c2e
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-98
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 99
  name: edge-workload.a-79f8bd16f9
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-99
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 0
  name: edge-workload.a-b6de058636
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-0
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 1
  name: edge-workload.a-0f62ab4ae3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-1
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 2
  name: edge-workload.a-d6d78c6875
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-2
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 3
  name: edge-workload.a-7f52263374
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-3
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 4
  name: edge-workload.a-6f265a6466
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-4
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 5
  name: edge-workload.a-b2d6daf6c8
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-5
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 6
  name: edge-workload.a-c88013d8c1
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-6
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 7
  name: edge-workload.a-085ee0384b
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-7
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 8
  name: edge-workload.a-508e0e3e47
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-8
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 9
  name: edge-workload.a-676934e779
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /shop-application-9
    timeouts:
      request: 0s
