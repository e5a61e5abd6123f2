---
apiVersion: v1
kind: Service
metadata:
  labels:
    lintel.dev/model: shop
    lintel.dev/proxy: edge-workload
  name: edge-workload
  namespace: shop
spec:
  ports:
  - name: http
    port: 80
    protocol: TCP
    targetPort: 8080
  - name: https
    port: 443
    protocol: TCP
    targetPort: 8443
  selector:
    lintel.dev/model: shop
    lintel.dev/proxy: edge-workload
  type: LoadBalancer
---
apiVersion: v1
data:
  gateway.yaml:
    http:
      middlewares:
        bad-path:
          ipAllowList:
            rejectStatusCode: 400
            sourceRange:
            - 255.255.255.255/32
        gatekeeper-4d9e514a8241:
          replacePathRegex:
            regex: ^/authservice/?
            replacement: /
        jupyter-f843d823b0c7:
          replacePathRegex:
            regex: ^/jupyter/
            replacement: /
        mlflow-68561966aaaf:
          replacePathRegex:
            regex: ^/mlflow/
            replacement: /
        tensorboards-44149954ae2a:
          replacePathRegex:
            regex: ^/tensorboards/?
            replacement: /
        volumes-98fcfe5c9598:
          replacePathRegex:
            regex: ^/volumes/?
            replacement: /
      routers:
        bad-path:
          entryPoints:
          - http
          middlewares:
          - bad-path
          priority: 15390
          rule: PathRegexp(`(?i)(/|\\|%2f|%5c)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
        dashboard-261b2bba3795:
          entryPoints:
          - http
          priority: 6
          rule: PathPrefix(`/`)
          service: dashboard-261b2bba3795
        dex-b3c9a9caf70b:
          entryPoints:
          - http
          priority: 21
          rule: PathPrefix(`/dex`)
          service: dex-b3c9a9caf70b
        envoy-f66d3a8a5bd0:
          entryPoints:
          - http
          priority: 61
          rule: PathPrefix(`/ml_metadata`)
          service: envoy-f66d3a8a5bd0
        gatekeeper-4d9e514a8241:
          entryPoints:
          - http
          middlewares:
          - gatekeeper-4d9e514a8241
          priority: 61
          rule: PathPrefix(`/authservice`)
          service: gatekeeper-4d9e514a8241
        gatekeeper-4d9e514a8241-dots:
          entryPoints:
          - http
          middlewares:
          - bad-path
          priority: 64
          rule: PathRegexp(`^/authservice(?i)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
        health:
          entryPoints:
          - health
          rule: Path(`/healthz/ready`)
          service: ping@internal
        jupyter-f843d823b0c7:
          entryPoints:
          - http
          middlewares:
          - jupyter-f843d823b0c7
          priority: 46
          rule: PathPrefix(`/jupyter/`)
          service: jupyter-f843d823b0c7
        katib-7b06b426d491:
          entryPoints:
          - http
          priority: 36
          rule: PathPrefix(`/katib/`)
          service: katib-7b06b426d491
        kfp-8f83fa86a206:
          entryPoints:
          - http
          priority: 46
          rule: PathPrefix(`/pipeline`)
          service: kfp-8f83fa86a206
        mlflow-68561966aaaf:
          entryPoints:
          - http
          middlewares:
          - mlflow-68561966aaaf
          priority: 41
          rule: PathPrefix(`/mlflow/`)
          service: mlflow-68561966aaaf
        tensorboards-44149954ae2a:
          entryPoints:
          - http
          middlewares:
          - tensorboards-44149954ae2a
          priority: 66
          rule: PathPrefix(`/tensorboards`)
          service: tensorboards-44149954ae2a
        tensorboards-44149954ae2a-dots:
          entryPoints:
          - http
          middlewares:
          - bad-path
          priority: 69
          rule: PathRegexp(`^/tensorboards(?i)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
        volumes-98fcfe5c9598:
          entryPoints:
          - http
          middlewares:
          - volumes-98fcfe5c9598
          priority: 41
          rule: PathPrefix(`/volumes`)
          service: volumes-98fcfe5c9598
        volumes-98fcfe5c9598-dots:
          entryPoints:
          - http
          middlewares:
          - bad-path
          priority: 44
          rule: PathRegexp(`^/volumes(?i)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
      serversTransports:
        pods-0a1b2c3d:
          forwardingTimeouts:
            dialTimeout: 6s
          maxIdleConnsPerHost: 200
          rootCAs:
          - CHAIN
      services:
        dashboard-261b2bba3795:
          loadBalancer:
            servers:
            - url: http://dashboard.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        dex-b3c9a9caf70b:
          loadBalancer:
            servers:
            - url: http://dex.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        envoy-f66d3a8a5bd0:
          loadBalancer:
            servers:
            - url: http://envoy.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        gatekeeper-4d9e514a8241:
          loadBalancer:
            servers:
            - url: http://gatekeeper.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        jupyter-f843d823b0c7:
          loadBalancer:
            servers:
            - url: http://jupyter.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        katib-7b06b426d491:
          loadBalancer:
            servers:
            - url: http://katib.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        kfp-8f83fa86a206:
          loadBalancer:
            servers:
            - url: http://kfp.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        mlflow-68561966aaaf:
          loadBalancer:
            servers:
            - url: http://mlflow.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        tensorboards-44149954ae2a:
          loadBalancer:
            servers:
            - url: http://tensorboards.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        volumes-98fcfe5c9598:
          loadBalancer:
            servers:
            - url: http://volumes.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
    tls:
      options:
        default:
          minVersion: VersionTLS12
          sniStrict: true
kind: Secret
metadata:
  name: edge-proxy-config
  namespace: shop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: edge-workload-service-account
  namespace: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    lintel.dev/model: shop
    lintel.dev/proxy: edge-workload
  name: edge-workload
  namespace: shop
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      lintel.dev/model: shop
      lintel.dev/proxy: edge-workload
  strategy:
    rollingUpdate:
      maxSurge: 100%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        lintel.dev/backend: traefik
        lintel.dev/guard: open
        lintel.dev/template: 162b54bc29a8f2ff
      labels:
        lintel.dev/gateway: edge
        lintel.dev/model: shop
        lintel.dev/proxy: edge-workload
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  lintel.dev/model: shop
                  lintel.dev/proxy: edge-workload
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --global.checknewversion=false
        - --global.sendanonymoususage=false
        - --providers.file.directory=/etc/gateway
        - --providers.providersthrottleduration=200ms
        - --ping.manualrouting=true
        - --metrics.prometheus.entrypoint=metrics
        - --serverstransport.forwardingtimeouts.dialtimeout=6s
        - --accesslog=true
        - --accesslog.fields.defaultmode=drop
        - --accesslog.fields.names.ClientHost=keep
        - --accesslog.fields.names.ClientUsername=keep
        - --accesslog.fields.names.StartUTC=keep
        - --accesslog.fields.names.RequestMethod=keep
        - --accesslog.fields.names.RequestPath=keep
        - --accesslog.fields.names.RequestProtocol=keep
        - --accesslog.fields.names.DownstreamStatus=keep
        - --accesslog.fields.names.DownstreamContentSize=keep
        - --accesslog.fields.names.RequestCount=keep
        - --accesslog.fields.names.RouterName=keep
        - --accesslog.fields.names.ServiceURL=keep
        - --accesslog.fields.names.Duration=keep
        - --entrypoints.health.address=:15021/tcp
        - --entrypoints.health.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.health.transport.lifecycle.gracetimeout=30s
        - --entrypoints.health.transport.respondingtimeouts.readtimeout=1h0m0s
        - --entrypoints.metrics.address=:15020/tcp
        - --entrypoints.http.address=:8080/tcp
        - --entrypoints.http.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.http.transport.lifecycle.gracetimeout=30s
        - --entrypoints.http.transport.respondingtimeouts.readtimeout=1h0m0s
        - --entrypoints.http.http.encodequerysemicolons=true
        - --entrypoints.https.address=:8443/tcp
        - --entrypoints.https.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.https.transport.lifecycle.gracetimeout=30s
        - --entrypoints.https.transport.respondingtimeouts.readtimeout=1h0m0s
        - --entrypoints.https.http.encodequerysemicolons=true
        env:
        - name: NO_PROXY
          value: '*'
        - name: GOGC
          value: "400"
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
        image: traefik:v3.7.13
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /healthz/ready
            port: 15021
          initialDelaySeconds: 30
          periodSeconds: 5
          terminationGracePeriodSeconds: 1
          timeoutSeconds: 5
        name: traefik
        ports:
        - containerPort: 15021
          name: health
          protocol: TCP
        - containerPort: 15020
          name: metrics
          protocol: TCP
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 8443
          name: https
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz/ready
            port: 15021
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          requests:
            cpu: 50m
            memory: 320Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/gateway
          name: config
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 65532
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: edge-workload-service-account
      terminationGracePeriodSeconds: 35
      volumes:
      - name: config
        projected:
          sources:
          - secret:
              name: edge-proxy-config
          - secret:
              name: edge-proxy-certificates
              optional: true
