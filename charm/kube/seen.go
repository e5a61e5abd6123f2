package kube

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// watchedQuery is one query and a digest of its result.
type watchedQuery struct {
	Query  Query  `json:"query"`
	Digest string `json:"digest"`
}

// view is what a reconcile saw of one cluster.
type view struct {
	Credentials *Credentials   `json:"credentials,omitempty"` // nil for the charm's own
	Queries     []watchedQuery `json:"sightings"`
}

// Seen implements [charm.Cluster].
func (c *Client) Seen() []byte {
	clients := []*Client{c}
	if c.remotes != nil {
		clients = append(clients, c.remotes.clients...)
	}
	var views []view
	for _, client := range clients {
		// Watching an unreachable cluster would wake the charm at once. It is retried with
		// backoff instead.
		if v := client.view(); len(v.Queries) > 0 && client.unreachable == nil {
			views = append(views, v)
		}
	}
	if len(views) == 0 {
		return nil
	}
	text, _ := json.Marshal(views) // strings always encode
	return text
}

func (c *Client) view() view {
	v := view{Credentials: c.credentials}
	for q, found := range c.listings {
		switch {
		case found.unused:
		case found.changedSinceRead:
			v.Queries = append(v.Queries, watchedQuery{Query: q}) // an empty digest never matches, so the charm is woken
		case found.err == nil:
			v.Queries = append(v.Queries, watchedQuery{Query: q, Digest: fingerprintAll(q, found).digest()})
		}
	}
	slices.SortFunc(v.Queries, func(a, b watchedQuery) int { return cmp.Compare(fmt.Sprint(a.Query), fmt.Sprint(b.Query)) })
	return v
}

// fingerprints holds the fingerprint of each object that a query selects.
type fingerprints map[string]string

func fingerprintAll(q Query, found *listing) fingerprints {
	all := make(fingerprints, len(found.objects))
	for key, object := range found.objects {
		all[key] = fingerprint(q, object)
	}
	return all
}

func (f fingerprints) digest() string {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(f)) {
		text = append(text, f[key]...)
	}
	return digest(text)
}

// fingerprint changes when an object does in a way that a charm could care about. Other writers' annotations do not count.
func fingerprint(q Query, object *stored) string {
	sum, labels := sha256.New(), maps.Clone(object.Labels)
	maps.DeleteFunc(labels, func(key, _ string) bool { return q.WatchedLabel != "" && key != q.WatchedLabel })
	fmt.Fprintln(sum, object.UID, object.DeletionTimestamp != nil, object.Finalizers, labels, object.Annotations[digestAnnotation])
	sum.Write(object.ownedFields())
	for _, name := range slices.Sorted(maps.Keys(object.parts)) {
		switch name {
		case "apiVersion", "kind":
		case "status":
			sum.Write(steadyStatus(q.Kind, object.parts[name]))
		default:
			sum.Write([]byte(name))
			sum.Write(object.parts[name])
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// steadyStatus returns a status without what is rewritten all the time in that kind.
func steadyStatus(kind Kind, status []byte) []byte {
	type condition struct {
		Type, Status, Reason string
		ObservedGeneration   int64
	}
	switch {
	case kind == Node: // it has a heartbeat
		var node struct {
			Addresses  []struct{ Type, Address string }
			Conditions []struct{ Type, Status string }
		}
		_ = json.Unmarshal(status, &node) // the API server has checked its form
		return fmt.Append(nil, node)
	case kind.Name == "HorizontalPodAutoscaler": // it follows the load
		return nil
	case kind.Name == "BackendTLSPolicy": // Traefik 3.7.1 names each listener in turn, without end
		var policy struct {
			Ancestors []struct {
				ControllerName string
				Conditions     []condition
			}
		}
		_ = json.Unmarshal(status, &policy)
		return fmt.Append(nil, policy)
	}
	return status
}
