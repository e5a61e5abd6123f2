package charmtest

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// watchGrace is how long a change may take to show in a cluster that is not behind the proxy.
const watchGrace = 100 * time.Millisecond

// clusterChanged reports whether the charm's watcher would wake it now. Package kube repeats
// each query, and opens a watch only if the result is unchanged. So once every watch is open,
// nothing has changed.
func (m *Model) clusterChanged(p *pod) bool {
	if len(p.seen) == 0 || m.allow != nil {
		return false
	}
	env, watches, grace := p.env, 0, watchGrace
	var watching chan struct{}
	if m.kube != nil {
		env, watching = append(slices.Clone(env), "KUBECONFIG="+m.kube.forWatchers), m.kube.expectWatches()
		watches, grace = countWatches(p.seen)
	}
	ctx, cancel := context.WithTimeout(m.ctx, awaitLimit)
	defer cancel()
	go func() {
		for range watches {
			select {
			case <-watching:
			case <-ctx.Done():
			}
		}
		time.AfterFunc(grace, cancel)
	}()
	return p.app.Charm().Cluster.Wait(ctx, env, p.seen) == nil
}

func countWatches(seen []byte) (watches int, grace time.Duration) {
	var views []struct {
		Credentials *struct{}
		Queries     []struct{} `json:"sightings"`
	}
	if json.Unmarshal(seen, &views) != nil {
		return 0, watchGrace
	}
	for _, view := range views {
		if view.Credentials == nil {
			watches += len(view.Queries)
		} else {
			grace = watchGrace
		}
	}
	return watches, grace
}

func (p *apiProxy) expectWatches() chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watching = make(chan struct{})
	return p.watching
}

func (p *apiProxy) written() map[string]bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.objects)
}

var (
	// Fields that record an object's history or that the cluster sets. The digest annotation
	// is left out too, because it depends on the random namespace.
	ignoredFields = regexp.MustCompile(`^(status\.|metadata\.(uid|resourceVersion|generation|creationTimestamp|managedFields|` +
		`ownerReferences\.\d+\.uid|annotations\.(deployment\.kubernetes\.io/revision|lintel[^/]*/digest)))`)
	// The fields of a Service that the API server draws at random.
	allocated = regexp.MustCompile(`^spec\.(clusterIP|ports\.\d+\.nodePort|healthCheckNodePort)$`)
)

// snapshot adds the objects that the charms have written.
func (p *apiProxy) snapshot(ctx context.Context, s *snapshot) error {
	for _, where := range slices.Sorted(maps.Keys(p.written())) {
		text, err := p.request(ctx, http.MethodGet, where, "")
		if err != nil {
			return fmt.Errorf("cannot read the cluster's state: %w", err)
		}
		var object map[string]any
		decoder := json.NewDecoder(bytes.NewReader(text))
		if decoder.UseNumber(); decoder.Decode(&object) != nil {
			continue // deleted since
		}
		fields := map[string]string{}
		flatten("", object, fields)
		name := fields["kind"] + " " + path.Base(where) + " "
		if namespace := fields["metadata.namespace"]; namespace != "" && namespace != p.namespace {
			name = fields["kind"] + " " + namespace + "/" + path.Base(where) + " "
		}
		for field, value := range fields {
			if fields["kind"] == "Secret" && strings.HasPrefix(field, "data.") {
				value = decodeData(value)
			}
			isAllocated := fields["kind"] == "Service" && allocated.MatchString(field) && value != "None"
			if field == "metadata.uid" || isAllocated {
				s.aliases[value] = "<" + name + field + ">"
			}
			if !ignoredFields.MatchString(field) {
				s.values[name+field] = value
			}
		}
	}
	return nil
}

// decodeData returns a Secret's value, unpacked if it is gzip, so that its text can be compared.
func decodeData(encoded string) string {
	data, _ := base64.StdEncoding.DecodeString(encoded) // the API server wrote it
	if packed, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if plain, err := io.ReadAll(packed); err == nil {
			return string(plain)
		}
	}
	return string(data)
}
