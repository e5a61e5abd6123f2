package tests

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
)

// unitPod has the labels and the name in DNS that Juju gives a unit's pod. A fake application has none of its own.
const unitPod = `apiVersion: v1
kind: Service
metadata: {name: %[1]s-endpoints}
spec: {clusterIP: None, selector: {app.kubernetes.io/name: %[1]s}}
---
apiVersion: v1
kind: Pod
metadata:
  name: %[2]s
  labels: {app.kubernetes.io/name: %[1]s, statefulset.kubernetes.io/pod-name: %[2]s}
  annotations: {sandbox.lintel.dev/external: "true"}
spec: {hostname: %[2]s, subdomain: %[1]s-endpoints, containers: [{name: upstream, image: upstream}]}
`

// cmdUpstream gives a fake's unit a pod, and serves on ports of its address until the story ends. It answers gRPC's health check
// for a service with the unit's name, and any other request with "UNIT:PORT got PATH".
// For https it writes its certificate to a file such as db-0.crt.
func cmdUpstream(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) >= 3 && (args[0] == "http" || args[0] == "https"), "upstream http|https UNIT PORT...")
	unit, pod := args[1], strings.ReplaceAll(args[1], "/", "-")
	app, _, _ := strings.Cut(unit, "/")
	ts.Check(os.WriteFile(ts.MkAbs(pod+".yaml"), fmt.Appendf(nil, unitPod, app, pod), 0o600))
	ts.Check(ts.Exec("kubectl", "apply", "-f", pod+".yaml"))
	var ip string
	poll(ts, func() error {
		if err := ts.Exec("kubectl", "get", "pod", pod, "-o", "jsonpath={.status.podIP}"); err != nil {
			return err
		}
		ip = ts.ReadFile("stdout")
		_, err := loopbackFor(ip, nil)
		return err
	})

	rpc, checks := grpc.NewServer(), health.NewServer()
	checks.SetServingStatus(unit, grpc_health_v1.HealthCheckResponse_SERVING)
	grpc_health_v1.RegisterHealthServer(rpc, checks)
	server := &http.Server{Protocols: new(http.Protocols), ErrorLog: log.New(io.Discard, "", 0), Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc") {
			rpc.ServeHTTP(w, r)
			return
		}
		fmt.Fprintf(w, "%s:%d got %s\n", unit, r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr).Port, r.RequestURI)
	})}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	ts.Defer(func() { server.Close() })

	var secure *tls.Config
	if args[0] == "https" {
		name := fmt.Sprintf("%s.%s-endpoints.%s.svc.cluster.local", pod, app, ts.Getenv("MODEL"))
		chain, key := selfSigned(ts, pod, time.Hour, ip, name) // in a pod's files, the sandbox puts the address in place of the name
		ts.Check(os.WriteFile(ts.MkAbs(pod+".crt"), chain, 0o600))
		pair, err := tls.X509KeyPair(chain, key)
		ts.Check(err)
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2", "http/1.1"}}
	}
	for _, port := range args[2:] {
		listener, err := net.Listen("tcp", net.JoinHostPort(ip, port))
		if ts.Check(err); secure != nil {
			listener = tls.NewListener(listener, secure)
		}
		go func() { _ = server.Serve(listener) }() // It ends only by being closed.
	}
}

// cmdGRPC waits until a stream of gRPC's health service, at a loopback address, says that a unit serves. With a CA it uses TLS.
func cmdGRPC(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && (len(args) == 2 || len(args) == 3), "grpc IP:PORT UNIT [CA-FILE]")
	host, _, _ := strings.Cut(args[0], ":")
	_, err := loopbackFor(host, nil)
	ts.Check(err)
	transport := insecure.NewCredentials()
	if len(args) == 3 {
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM([]byte(ts.ReadFile(args[2])))
		transport = credentials.NewClientTLSFromCert(roots, "")
	}
	poll(ts, func() error {
		conn, err := grpc.NewClient("passthrough:///"+args[0], grpc.WithTransportCredentials(transport), grpc.WithNoProxy())
		ts.Check(err)
		defer conn.Close()
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		stream, err := grpc_health_v1.NewHealthClient(conn).Watch(ctx, &grpc_health_v1.HealthCheckRequest{Service: args[1]})
		if err != nil {
			return err
		}
		answer, err := stream.Recv()
		if err == nil && answer.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
			err = fmt.Errorf("its status is %s", answer.GetStatus())
		}
		return err
	})
}
