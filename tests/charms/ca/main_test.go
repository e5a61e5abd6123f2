package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

func TestEachOption(t *testing.T) {
	t.Parallel()
	m := sim.New(sim.Options{})
	t.Cleanup(m.Close)
	meta, err := charmmeta.Load(os.DirFS("."))
	require.NoError(t, err)
	require.NoError(t, m.Deploy(t.Context(), sim.Charm{Meta: meta, Func: simtest.Func(m, build)}, sim.DeployArgs{}))

	var request tlscertificates.Request
	var answer tlscertificates.Answer
	ask := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		relations, err := u.Relations(ctx, "certificates")
		for _, rel := range relations {
			answer, _ = tlscertificates.Read(ctx, rel, request.CSR)
			err = tlscertificates.Ask(ctx, rel, request.CSR)
		}
		return status.Active(""), err
	}
	meta, err = charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte("{name: client, summary: s, description: d, requires: {certificates: tls-certificates}}")},
	})
	require.NoError(t, err)
	client := simtest.Func(m, func() charm.Charm { return charm.Charm{Steps: []charm.Step{{Name: "ask", Run: ask}}} })
	require.NoError(t, m.Deploy(t.Context(), sim.Charm{Meta: meta, Func: client}, sim.DeployArgs{}))
	id, err := m.Integrate("ca", "client")
	require.NoError(t, err)

	set := func(option, value string) {
		require.NoError(t, m.SetConfig(sim.ConfigArgs{App: "ca", Set: map[string]string{option: value}}))
		require.NoError(t, m.Settle())
	}
	renew := func() {
		request, err = tlscertificates.NewRequest([]string{"gw.example", "192.0.2.1"})
		require.NoError(t, err)
		_, err = m.Fire(t.Context(), sim.FireArgs{Unit: "client/0", Hook: "update-status"})
		require.NoError(t, err)
		require.NoError(t, m.Settle())
	}
	verify := func(length int, lifetime time.Duration) {
		task, err := m.RunAction(t.Context(), sim.ActionArgs{Unit: "ca/0", Name: "get-ca"})
		require.NoError(t, err)
		roots, intermediates := x509.NewCertPool(), x509.NewCertPool()
		require.True(t, roots.AppendCertsFromPEM([]byte(task.Results["ca"].(string))))
		pair, err := tlscertificates.NewPair(answer.Chain, request.Key)
		require.NoError(t, err)
		served, err := tls.X509KeyPair([]byte(pair.Chain), []byte(pair.Key))
		require.NoError(t, err)
		intermediates.AppendCertsFromPEM([]byte(pair.Chain))
		_, err = served.Leaf.Verify(x509.VerifyOptions{DNSName: "192.0.2.1", Roots: roots, Intermediates: intermediates, CurrentTime: m.Now()})
		assert.NoError(t, err)
		assert.Len(t, served.Certificate, length)
		assert.Equal(t, lifetime, pair.NotAfter.Sub(pair.NotBefore))
	}

	renew()
	verify(1, 24*time.Hour)
	first := answer
	set("lifetime", "90s")
	set("intermediate", "true")
	assert.Equal(t, first, answer, "an unchanged request is not signed again")

	set("generation", "1")
	first.Revoked = true
	assert.Equal(t, first, answer)

	set("hold", "true")
	renew()
	bag, err := m.RelationData(id, "ca")
	require.NoError(t, err)
	assert.Empty(t, bag, "the old certificate went with its request")

	set("hold", "false")
	verify(2, 90*time.Second)

	issued := answer
	set("refuse-name", "other.example")
	assert.Equal(t, issued, answer)
	set("refuse-name", "gw.example")
	assert.Equal(t, tlscertificates.Answer{Refusal: `DOMAIN_NOT_ALLOWED: "not our domain"`}, answer)

	set("refuse", "true")
	assert.Equal(t, tlscertificates.Answer{Refusal: `IP_NOT_ALLOWED: "IP addresses are not allowed"`}, answer)
}
