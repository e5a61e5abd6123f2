package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/record"
	"github.com/lintel/lintel/status"
)

func (g *gateway) loadRecord(ctx context.Context, u *charm.Unit) (status.Status, error) {
	store, err := record.Load(ctx, g.kube, u.App)
	g.store.Set(u, store)
	return status.Status{}, err
}

// loadedRecord is zero if the record could not be loaded.
func (g *gateway) loadedRecord(u *charm.Unit) record.Record {
	if store, ok := g.store.Get(u); ok {
		return store.Loaded
	}
	return record.Record{}
}

// nextRecord returns the last record, with the result of each step that has one so far.
func (g *gateway) nextRecord(u *charm.Unit) record.Record {
	r := get(u, &g.last)
	r.LastGood = get(u, &g.built).lastGood
	if istiod, ok := g.istiod.Get(u); ok {
		r.Istiod = istiod
	}
	if env := get(u, &g.environment); env != nil {
		r.Class = env.Class
	}
	if at := get(u, &g.address); at.Result != nil {
		r.Address = at.Result.Memory
		if at.Ready() {
			r.Addresses = at.Stable
		}
	}
	if certificate, ok := g.certificate.Get(u); ok {
		r.State = certificate
	}
	if results, ok := g.inMembers.Get(u); ok {
		r.Members = nil
		for _, result := range results {
			if !result.Removed {
				r.Members = append(r.Members, result.Member)
			}
		}
	} else if group, ok := g.group.Get(u); ok {
		r.Members = group.Members
	}
	if since, ok := g.unpublished.Get(u); ok {
		r.Unpublished = since
	}
	return r
}

// save is called before each write that must not be forgotten if the hook dies, and at the end.
func (g *gateway) save(ctx context.Context, u *charm.Unit) error {
	return get(u, &g.store).Save(ctx, g.nextRecord(u), g.config(u).Retain)
}

func (g *gateway) saveRecord(ctx context.Context, u *charm.Unit) (status.Status, error) {
	return status.Status{}, g.save(ctx, u)
}
