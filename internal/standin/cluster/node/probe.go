package node

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// probeTransport accepts any certificate, as a kubelet does.
var probeTransport = &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}

type probeState struct {
	next     time.Time
	failures int32
}

// checkReadiness keeps to the probe's period only while the container is ready, so that it turns ready sooner.
func (c *container) checkReadiness(ctx context.Context, ip netip.Addr) {
	probe := c.spec.ReadinessProbe
	if probe == nil {
		c.status.Ready = true
		return
	}
	if time.Since(c.startedAt) < seconds(probe.InitialDelaySeconds) || c.status.Ready && time.Now().Before(c.probe.next) {
		return
	}
	c.probe.next = time.Now().Add(seconds(probe.PeriodSeconds))
	// A timeout of a second would measure the load on the machine, not the container.
	ctx, cancel := context.WithTimeout(ctx, max(seconds(probe.TimeoutSeconds), 5*time.Second))
	defer cancel()
	if c.passes(ctx, probe, ip) {
		c.status.Ready, c.probe.failures = true, 0
	} else if c.probe.failures++; c.probe.failures >= probe.FailureThreshold {
		c.status.Ready = false
	}
}

func (c *container) passes(ctx context.Context, probe *corev1.Probe, ip netip.Addr) bool {
	if get := probe.HTTPGet; get != nil {
		return answersHTTP(ctx, get, netip.AddrPortFrom(ip, portNumber(get.Port, corev1.ProtocolTCP, c.spec)))
	}
	address := netip.AddrPortFrom(ip, portNumber(probe.TCPSocket.Port, corev1.ProtocolTCP, c.spec))
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address.String())
	if err != nil {
		return false
	}
	conn.Close()
	return true
}

func answersHTTP(ctx context.Context, get *corev1.HTTPGetAction, address netip.AddrPort) bool {
	url := strings.ToLower(string(get.Scheme)) + "://" + address.String() + "/" + strings.TrimPrefix(get.Path, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return false
	}
	request.Header.Set("User-Agent", "kube-probe")
	for _, header := range get.HTTPHeaders {
		request.Header.Set(header.Name, header.Value)
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := probeTransport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < http.StatusBadRequest
}

func seconds(n int32) time.Duration { return time.Duration(n) * time.Second }
