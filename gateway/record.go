package gateway

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// The record is a Secret with two keys. Fields may be added to format 1;
// changing or removing one needs a new format, and a migration from this one.
const (
	formatKey      = "format"
	recordKey      = "record.json.gz"
	recordFormat   = "1"
	maxRecordBytes = 16 << 20 // unpacked
)

// record is what the charm remembers. It lives in the cluster, so that it
// outlasts leaders and pods, and in a Secret, because it holds a private key and credentials.
type record struct {
	// Options holds the last good text of each option.
	Options map[string]string `json:"options"`
	// Routes holds the last route of each ingress relation, by its number.
	Routes map[int]spec.Route `json:"routes,omitempty"`
	Guard  spec.Guard         `json:"guard,omitzero"`

	Address address.Memory `json:"address,omitzero"`
	// Addresses holds those last seen, which stay in the certificate while there is none.
	Addresses []string `json:"addresses,omitempty"`

	// TLS is the pair being served, and CA the authority of its provider.
	TLS *tlscertificates.Pair `json:"tls,omitempty"`
	CA  string                `json:"ca,omitempty"`
	// Revoked is a digest of the last chain in use that its provider has revoked.
	Revoked string `json:"revoked,omitempty"`

	// Class is the IngressClass in use, and Unpublished is since when a charm has waited for its address.
	Class       string    `json:"class,omitempty"`
	Unpublished time.Time `json:"unpublished,omitzero"`

	Members []member           `json:"members,omitempty"`
	Istiod  controlplane.State `json:"istiod,omitzero"`

	// The stored form, so that an unchanged record need not be packed again.
	text, packed []byte
}

func recordName(app string) string { return app + "-record" }

// load reads the record, or leaves it empty if there is none.
func (r *record) load(ctx context.Context, c *kube.Client, u *charm.Unit) error {
	secrets, err := kube.Members[corev1.Secret](ctx, c, recordSet, kube.Secret)
	if err != nil {
		return err
	}
	if len(secrets) == 0 {
		// Its labels may have been edited away. Saving will find out whose it is.
		secret, err := kube.Get[corev1.Secret](ctx, c, kube.Secret, u.Model, recordName(u.App))
		if err != nil || secret == nil || secret.Data[formatKey] == nil {
			return err
		}
		secrets = append(secrets, *secret)
	}
	return r.open(secrets[0])
}

func (r *record) open(secret corev1.Secret) error {
	refuse := func(cause error, message string) error {
		return &status.Error{Status: status.Blocked(message).Because(badRecord), Cause: cause}
	}
	if format := secret.Data[formatKey]; string(format) != recordFormat {
		return refuse(nil, fmt.Sprintf("Secret %s has format %.8q, not %s; refresh to the charm that wrote it, or delete it",
			secret.Name, format, recordFormat))
	}
	r.packed = secret.Data[recordKey]
	unpacker, err := gzip.NewReader(bytes.NewReader(r.packed))
	if err == nil {
		r.text, err = io.ReadAll(io.LimitReader(unpacker, maxRecordBytes))
	}
	if err == nil {
		err = json.Unmarshal(r.text, r)
	}
	if err != nil {
		return refuse(err, fmt.Sprintf("Secret %s is damaged; restore it, or delete it to start from the present options", secret.Name))
	}
	return nil
}

func (r *record) secret(app string) (*corev1.Secret, error) {
	text, err := json.Marshal(r)
	if err != nil {
		return nil, fmt.Errorf("cannot encode the record: %w", err)
	}
	if !bytes.Equal(text, r.text) {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(text) // a buffer takes everything
		_ = packer.Close()
		r.text, r.packed = text, packed.Bytes()
	}
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: recordName(app)},
		Data:       map[string][]byte{formatKey: []byte(recordFormat), recordKey: r.packed},
	}, nil
}

// saveRecord is the last step, and is also called before a write that must not
// be forgotten if the hook dies.
func (g *gateway) saveRecord(ctx context.Context, u *charm.Unit) (status.Status, error) {
	secret, err := g.record.secret(u.App)
	if err != nil {
		return status.Status{}, err
	}
	return status.Status{}, g.kube.Sync(ctx, g.home.set(recordSet), secret)
}
