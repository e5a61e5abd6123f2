// Package grafanadashboard is the provider's side of the grafana_dashboard
// interface, which gives Grafana dashboards to show.
package grafanadashboard

import (
	"bytes"
	"context"
	"crypto/sha3"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ulikunitz/xz"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

// dictionarySize is the compressor's window. The default of 8 MiB would cost every
// hook tens of megabytes, and dashboards repeat themselves at short range.
const dictionarySize = 64 << 10

// Publish replaces the application's dashboards, which are JSON objects by an ID
// such as "overview". Their data source should be ${prometheusds}, and Grafana
// adds filters for the model and application. Only the leader may call it.
func Publish(ctx context.Context, u *charm.Unit, rel *charm.Relation, charmName string, dashboards map[string][]byte) error {
	bag, err := encode(u.Identity, charmName, dashboards)
	if err != nil {
		return fmt.Errorf("cannot publish dashboards: %w", err)
	}
	return rel.SetAppData(ctx, bag)
}

type payload struct {
	Templates map[string]template `json:"templates"`
	UUID      string              `json:"uuid"`
}

type template struct {
	Charm     string            `json:"charm"`
	Content   string            `json:"content"`
	Dropdowns bool              `json:"inject_dropdowns"`
	Topology  map[string]string `json:"juju_topology"`
	// AltUID is used when the dashboard has no uid of its own.
	AltUID string `json:"dashboard_alt_uid"`
}

func encode(id hooks.Identity, charmName string, dashboards map[string][]byte) (hooks.Databag, error) {
	topology := map[string]string{"model": id.Model, "model_uuid": id.ModelUUID, "application": id.App, "unit": id.Unit}
	templates := map[string]template{}
	for _, name := range slices.Sorted(maps.Keys(dashboards)) {
		content, err := compress(dashboards[name])
		if err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
		key := "file:" + strings.TrimPrefix(name, "file:")
		uid := hex.EncodeToString(sha3.SumSHAKE256([]byte(charmName+"-"+key), 8))
		templates[key] = template{Charm: charmName, Content: content, Dropdowns: true, Topology: topology, AltUID: uid}
	}
	// Python sends a random UUID, which would wake Grafana on every hook.
	sum := sha3.SumSHAKE256([]byte(wire.Encode(templates)), 16)
	sum[6], sum[8] = sum[6]&0x0f|0x40, sum[8]&0x3f|0x80
	uuid := fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:])
	bag := hooks.Databag{"dashboards": wire.Encode(payload{templates, uuid})}
	return bag, wire.CheckSize(bag)
}

// compress validates and compresses a dashboard. Grafana drops all of our dashboards if it
// cannot read one.
func compress(dashboard []byte) (string, error) {
	if !json.Valid(dashboard) || !bytes.HasPrefix(bytes.TrimSpace(dashboard), []byte("{")) {
		return "", errors.New("not a JSON object")
	}
	var packed bytes.Buffer
	w, err := xz.WriterConfig{DictCap: dictionarySize, CheckSum: xz.CRC64}.NewWriter(&packed)
	if err != nil {
		return "", err
	}
	if _, err := w.Write(dashboard); err != nil {
		return "", err
	}
	if err := w.Close(); err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes()), nil
}

// Complaint returns why Grafana has dropped our dashboards, fit for a status, or
// "" if it has not.
func Complaint(ctx context.Context, rel *charm.Relation) (string, error) {
	bag, err := rel.AppData(ctx)
	if err != nil {
		return "", err
	}
	return parseComplaint(bag)
}

func parseComplaint(bag hooks.Databag) (string, error) {
	if err := wire.CheckSize(bag); err != nil {
		return "", err
	}
	var event struct {
		Errors []struct {
			ID    string `json:"dashboard_id"`
			Error string `json:"error"`
		} `json:"errors"`
	}
	if err := wire.Decode(bag, "event", "a JSON object with a list of errors", &event); err != nil || len(event.Errors) == 0 {
		return "", err
	}
	complaint := fmt.Sprintf("dashboard %s refused: %s", wire.Quote(event.Errors[0].ID), wire.Sentence(event.Errors[0].Error))
	if more := len(event.Errors) - 1; more > 0 {
		complaint += fmt.Sprintf(" (and %d more)", more)
	}
	return complaint, nil
}
