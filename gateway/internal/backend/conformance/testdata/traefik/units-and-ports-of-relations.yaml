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
  - name: port-4318
    port: 4318
    protocol: TCP
    targetPort: port-4318
  - name: port-7000
    port: 7000
    protocol: TCP
    targetPort: port-7000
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
      routers:
        a-261b2bba3795:
          entryPoints:
          - http
          priority: 6
          rule: PathPrefix(`/`)
          service: a-261b2bba3795
        b-0b2e3f87a840:
          entryPoints:
          - http
          priority: 46
          rule: (Path(`/shop-b-0`)||PathPrefix(`/shop-b-0/`))
          service: b-0b2e3f87a840
        bad-path:
          entryPoints:
          - http
          middlewares:
          - bad-path
          priority: 15390
          rule: PathRegexp(`(?i)(/|\\|%2f|%5c)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
        bad-path-port-4318:
          entryPoints:
          - port-4318
          middlewares:
          - bad-path
          priority: 15390
          rule: PathRegexp(`(?i)(/|\\|%2f|%5c)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
        c-8518ddcd9ce3-port-4318:
          entryPoints:
          - port-4318
          priority: 6
          rule: PathPrefix(`/`)
          service: c-8518ddcd9ce3
        c-d86207028387:
          entryPoints:
          - http
          priority: 21
          rule: PathPrefix(`/api`)
          service: c-d86207028387
        health:
          entryPoints:
          - health
          rule: Path(`/healthz/ready`)
          service: ping@internal
      serversTransports:
        pods-0a1b2c3d:
          forwardingTimeouts:
            dialTimeout: 6s
          maxIdleConnsPerHost: 200
          rootCAs:
          - CHAIN
      services:
        a-261b2bba3795:
          loadBalancer:
            servers:
            - url: http://a.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        b-0b2e3f87a840:
          loadBalancer:
            servers:
            - url: http://b.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        c-8518ddcd9ce3:
          loadBalancer:
            servers:
            - url: http://c.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
        c-d86207028387:
          loadBalancer:
            servers:
            - url: http://c.shop.svc.cluster.local:8000
            serversTransport: pods-0a1b2c3d
    tcp:
      routers:
        port-7000:
          entryPoints:
          - port-7000
          rule: HostSNI(`*`)
          service: port-7000
      services:
        port-7000:
          loadBalancer:
            servers:
            - address: echo.shop.svc.cluster.local:7000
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
        lintel.dev/template: d69efc9294bedec9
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
        - --entrypoints.port-4318.address=:27869/tcp
        - --entrypoints.port-4318.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.port-4318.transport.lifecycle.gracetimeout=30s
        - --entrypoints.port-4318.transport.respondingtimeouts.readtimeout=1h0m0s
        - --entrypoints.port-4318.http.encodequerysemicolons=true
        - --entrypoints.port-7000.address=:24262/tcp
        - --entrypoints.port-7000.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.port-7000.transport.lifecycle.gracetimeout=30s
        - --entrypoints.port-7000.transport.respondingtimeouts.readtimeout=1h0m0s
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
        - containerPort: 27869
          name: port-4318
          protocol: TCP
        - containerPort: 24262
          name: port-7000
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
