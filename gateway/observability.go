package gateway

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/grafanadashboard"
	"github.com/lintel/lintel/charm/interfaces/prometheusscrape"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
	"github.com/lintel/lintel/status"
)

// publishObservability offers scrape jobs, alert rules and dashboards.
func (g *gateway) publishObservability(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if !g.proxy.known {
		return status.Status{}, nil // what was published stays
	}
	// Each pod is a target of its own: a Service would give one replica's figures at a time.
	proxy := prometheusscrape.Job{Name: "proxy", Path: g.proxy.metricsPath}
	for _, pod := range g.proxy.pods {
		if pod.Status.PodIP != "" && pod.DeletionTimestamp == nil {
			proxy.Targets = append(proxy.Targets, net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(spec.MetricsPort)))
		}
	}
	slices.Sort(proxy.Targets)
	var jobs []prometheusscrape.Job
	if len(proxy.Targets) > 0 {
		jobs = append(jobs, proxy)
	}

	subjects := []telemetry.Subject{telemetry.Traefik}
	switch g.options.Backend {
	case spec.Ingress:
		subjects = nil // the controller is someone else's to watch
	case spec.Istio:
		subjects = []telemetry.Subject{telemetry.Envoy, telemetry.Istiod}
		target := net.JoinHostPort(g.istiod().Host(), strconv.Itoa(istio.MetricsPort))
		jobs = append(jobs, prometheusscrape.Job{Name: "istiod", Path: "/metrics", Targets: []string{target}})
	}

	complain := func(r *charm.Relation, complaint string, err error) error {
		if complaint != "" {
			u.Log.Warn(fmt.Sprintf("%s rejects what the gateway published: %s", describe(ctx, r), complaint))
		}
		return err
	}
	u.ReportError(eachRelation(ctx, u, "metrics-endpoint", func(r *charm.Relation) error {
		if err := prometheusscrape.Publish(ctx, u, r, charmName, jobs, telemetry.Alerts(subjects)); err != nil {
			return err
		}
		complaint, err := prometheusscrape.Complaint(ctx, r)
		return complain(r, complaint, err)
	}))
	u.ReportError(eachRelation(ctx, u, "grafana-dashboard", func(r *charm.Relation) error {
		if err := grafanadashboard.Publish(ctx, u, r, charmName, telemetry.Dashboards(subjects)); err != nil {
			return err
		}
		complaint, err := grafanadashboard.Complaint(ctx, r)
		return complain(r, complaint, err)
	}))
	return status.Status{}, nil
}
