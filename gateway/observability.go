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
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/istioapi"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
	"github.com/lintel/lintel/status"
)

const metricsEndpoint = "metrics-endpoint"

// publishObservability offers scrape jobs, alert rules and dashboards.
func (g *gateway) publishObservability(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if !get(u, &g.atHome).Applied {
		return status.Status{}, nil // what was published stays
	}
	pods, err := g.home(u).Pods(ctx)
	if err != nil {
		return status.Status{}, err
	}
	config := g.config(u)
	described := backends.For(config).Describe()
	// Each pod is a target of its own: a Service would give one replica's figures at a time.
	proxy := prometheusscrape.Job{Name: "proxy", Path: described.MetricsPath}
	for _, pod := range pods {
		if pod.Status.PodIP != "" && pod.DeletionTimestamp == nil && backend.NameOf(pod.ObjectMeta) == config.Backend {
			proxy.Targets = append(proxy.Targets, net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(spec.MetricsPort)))
		}
	}
	slices.Sort(proxy.Targets)
	var jobs []prometheusscrape.Job
	if len(proxy.Targets) > 0 {
		jobs = append(jobs, proxy)
	}
	if config.Can.Mesh {
		target := net.JoinHostPort(g.nextRecord(u).Istiod.Istiod().Host(), strconv.Itoa(istioapi.MetricsPort))
		jobs = append(jobs, prometheusscrape.Job{Name: "istiod", Path: "/metrics", Targets: []string{target}})
	}

	complain := func(r *charm.Relation, complaint string, err error) error {
		if complaint != "" {
			u.Log.Warn(fmt.Sprintf("%s rejects what the gateway published: %s", input.Name(ctx, r), complaint))
		}
		return err
	}
	report(u, eachRelation(ctx, u, metricsEndpoint, func(r *charm.Relation) error {
		if err := prometheusscrape.Publish(ctx, u, r, charmName, jobs, telemetry.Alerts(described.Telemetry)); err != nil {
			return err
		}
		complaint, err := prometheusscrape.Complaint(ctx, r)
		return complain(r, complaint, err)
	}))
	report(u, eachRelation(ctx, u, "grafana-dashboard", func(r *charm.Relation) error {
		if err := grafanadashboard.Publish(ctx, u, r, charmName, telemetry.Dashboards(described.Telemetry)); err != nil {
			return err
		}
		complaint, err := grafanadashboard.Complaint(ctx, r)
		return complain(r, complaint, err)
	}))
	return status.Status{}, nil
}
