---
apiVersion: v1
kind: Service
metadata:
  annotations:
    example.com/proxy-protocol: "true"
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
  - name: db
    port: 5432
    protocol: TCP
    targetPort: db
  - name: ssh
    port: 2222
    protocol: TCP
    targetPort: ssh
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
        auth:
          forwardAuth:
            address: http://auth.shop.svc.cluster.local:8000/check
            authResponseHeaders:
            - kubeflow-userid
            maxResponseBodySize: 1048576
            preserveLocationHeader: true
            trustForwardHeader: true
        bad-path:
          ipAllowList:
            rejectStatusCode: 400
            sourceRange:
            - 255.255.255.255/32
        https:
          headers:
            customRequestHeaders:
              X-Forwarded-Port: "443"
              X-Forwarded-Proto: https
        to-https:
          redirectRegex:
            regex: ^https?://(\[[^\]/]*\]|[^/:?]*)(?::\d*)?
            replacement: https://lb.test
        unforge:
          headers:
            customRequestHeaders:
              kubeflow-userid: ""
              kubeflow.userid: ""
              kubeflow_userid: ""
              x-forwarded-host: ""
              x-forwarded-method: ""
              x-forwarded-prefix: ""
              x-forwarded-uri: ""
      routers:
        a-261b2bba3795:
          entryPoints:
          - http
          - https
          middlewares:
          - https
          - unforge
          - auth
          priority: 6
          rule: PathPrefix(`/`)
          service: a-261b2bba3795
        bad-path:
          entryPoints:
          - http
          - https
          middlewares:
          - bad-path
          priority: 15390
          rule: PathRegexp(`(?i)(/|\\|%2f|%5c)\.\.?(/|\\|;|%2f|%5c|%3b|$)`)
          service: noop@internal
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
          rule: '!HeaderRegexp(`X-Forwarded-Proto`,`^(https|wss)$`)'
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
    tcp:
      routers:
        ssh:
          entryPoints:
          - ssh
          rule: HostSNI(`*`)
          service: ssh
      services:
        ssh:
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
        lintel.dev/guard: 2446368ac9b9bf64
        lintel.dev/template: 7e49a7a46c7de242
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
        - --accesslog.format=json
        - --entrypoints.health.address=:15021/tcp
        - --entrypoints.health.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.health.transport.lifecycle.gracetimeout=2m0s
        - --entrypoints.health.transport.respondingtimeouts.readtimeout=1m30s
        - --entrypoints.health.proxyprotocol.trustedips=0.0.0.0/0
        - --entrypoints.metrics.address=:15020/tcp
        - --entrypoints.http.address=:8080/tcp
        - --entrypoints.http.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.http.transport.lifecycle.gracetimeout=2m0s
        - --entrypoints.http.transport.respondingtimeouts.readtimeout=1m30s
        - --entrypoints.http.http.encodequerysemicolons=true
        - --entrypoints.http.forwardedheaders.trustedips=0.0.0.0/0
        - --entrypoints.http.proxyprotocol.trustedips=0.0.0.0/0
        - --entrypoints.https.address=:8443/tcp
        - --entrypoints.https.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.https.transport.lifecycle.gracetimeout=2m0s
        - --entrypoints.https.transport.respondingtimeouts.readtimeout=1m30s
        - --entrypoints.https.http.encodequerysemicolons=true
        - --entrypoints.https.forwardedheaders.trustedips=0.0.0.0/0
        - --entrypoints.https.proxyprotocol.trustedips=0.0.0.0/0
        - --entrypoints.db.address=:22683/tcp
        - --entrypoints.db.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.db.transport.lifecycle.gracetimeout=2m0s
        - --entrypoints.db.transport.respondingtimeouts.readtimeout=1m30s
        - --entrypoints.db.proxyprotocol.trustedips=0.0.0.0/0
        - --entrypoints.ssh.address=:23633/tcp
        - --entrypoints.ssh.transport.lifecycle.requestacceptgracetimeout=3s
        - --entrypoints.ssh.transport.lifecycle.gracetimeout=2m0s
        - --entrypoints.ssh.transport.respondingtimeouts.readtimeout=1m30s
        - --entrypoints.ssh.proxyprotocol.trustedips=0.0.0.0/0
        env:
        - name: NO_PROXY
          value: '*'
        - name: GOGC
          value: "400"
        - name: GOMEMLIMIT
          value: "858993459"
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
        - containerPort: 22683
          name: db
          protocol: TCP
        - containerPort: 23633
          name: ssh
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz/ready
            port: 15021
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          limits:
            memory: 1Gi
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
      imagePullSecrets:
      - name: mirror
      securityContext:
        fsGroup: 65532
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: edge-workload-service-account
      terminationGracePeriodSeconds: 125
      volumes:
      - name: config
        projected:
          sources:
          - secret:
              name: edge-proxy-config
          - secret:
              name: edge-proxy-certificates
              optional: true
