package containers

import (
	"context"
	"net"
	"time"

	"github.com/canonical/pebble/client"

	"github.com/lintel/lintel/internal/standin/sim"
)

// watch raises the hooks of one life of a container, until ctx ends.
func (p *pod) watch(ctx context.Context, name string) {
	pebble, err := client.New(&client.Config{Socket: p.socket(name), DisableKeepAlive: true})
	if err != nil {
		p.report(err)
		return
	}
	for !listens(p.socket(name)) {
		if !pause(ctx, 50*time.Millisecond) {
			return
		}
	}
	p.report(p.host.Model.PebbleReady(p.unit, name))

	options := client.NoticesOptions{Users: client.NoticesUsersAll}
	announced := map[string]bool{} // changes, by ID
	for ctx.Err() == nil {
		notices, err := pebble.WaitNotices(ctx, time.Minute, &options)
		if err != nil {
			pause(ctx, time.Second)
		}
		for _, notice := range notices {
			options.After = notice.LastRepeated
			switch {
			case notice.Type == client.CustomNotice:
				p.report(p.host.Model.PebbleNotice(p.unit, name, sim.Notice{ID: notice.ID, Key: notice.Key}))
			case notice.Type == client.ChangeUpdateNotice && p.host.CheckHooks && !announced[notice.Key]:
				announced[notice.Key] = p.announceCheck(pebble, name, notice)
			}
		}
	}
}

// announceCheck raises a hook if the notice is of a check that has failed or recovered.
// Pebble runs a passing check as one change, and a failing one as another.
func (p *pod) announceCheck(pebble *client.Client, container string, notice *client.Notice) bool {
	check := notice.LastData["check-name"]
	if check == "" {
		return false
	}
	change, err := pebble.Change(notice.Key)
	if err != nil {
		p.report(err)
		return false
	}
	failed := change.Kind == "perform-check" && change.Status == "Error"
	recovered := change.Kind == "recover-check" && change.Status == "Done"
	if failed || recovered {
		p.report(p.host.Model.PebbleCheck(p.unit, container, check, recovered))
	}
	return failed || recovered
}

func listens(socket string) bool {
	conn, err := net.Dial("unix", socket)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// pause reports whether ctx outlasted d.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
