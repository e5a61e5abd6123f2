---
apiVersion: v1
kind: Service
metadata:
  annotations:
    example.com/pool: edge
  labels:
    lintel.dev/model: shop
    lintel.dev/proxy: edge-workload
  name: edge-workload
  namespace: shop
spec:
  externalTrafficPolicy: Local
  ipFamilyPolicy: PreferDualStack
  loadBalancerClass: example.com/lb
  ports:
  - name: http
    port: 80
    protocol: TCP
    targetPort: 8080
  - name: https
    nodePort: 30443
    port: 8443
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
        to-https:
          redirectRegex:
            regex: ^https?://(\[[^\]/]*\]|[^/:?]*)(?::\d*)?
            replacement: https://${1}
      routers:
        a-261b2bba3795:
          entryPoints:
          - https
          priority: 6
          rule: PathPrefix(`/`)
          service: a-261b2bba3795
          tls: {}
        bad-path:
          entryPoints:
          - https
          middlewares:
          - bad-path
          priority: 15390
          rule: PathRegexp(`(?i)(/|\\|%2f|%5c)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
          tls: {}
        health:
          entryPoints:
          - health
          rule: Path(`/healthz/ready`)
          service: ping@internal
        to-https:
          entryPoints:
          - http
          middlewares:
          - to-https
          priority: 15391
          rule: PathPrefix(`/`)
          service: noop@internal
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
    tls:
      options:
        default:
          minVersion: VersionTLS12
      stores:
        default:
          defaultCertificate:
            certFile: CHAIN
            keyFile: KEY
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
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    lintel.dev/model: shop
    lintel.dev/proxy: edge-workload
  name: edge-workload
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      lintel.dev/model: shop
      lintel.dev/proxy: edge-workload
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
  replicas: 3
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
        lintel.dev/template: bbf3d6b82170c69e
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
        image: mirror/proxy:2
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
      nodeSelector:
        pool: edge
      securityContext:
        fsGroup: 65532
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: edge-workload-service-account
      terminationGracePeriodSeconds: 35
      tolerations:
      - key: edge
        operator: Exists
      volumes:
      - name: config
        projected:
          sources:
          - secret:
              name: edge-proxy-config
          - secret:
              name: edge-proxy-certificates
              optional: true
