package tlscertificates

import (
	"cmp"
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/hooks"
)

func TestNewRequest(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("a", 60) + ".elb.example"
	request, err := NewRequest([]string{long, "gw.example", "2001:DB8:0::1", "::ffff:192.0.2.1", "192.0.2.1", "*.gw.example"})
	require.NoError(t, err)
	assert.Equal(t, []string{"*.gw.example", "192.0.2.1", "2001:db8::1", long, "gw.example"}, must(request.Names()))
	assert.Regexp(t, `^-----BEGIN CERTIFICATE REQUEST-----\n(.{64}\n)+.{0,64}\n?-----END CERTIFICATE REQUEST-----$`, request.CSR)

	csr := must(parseCSR(request.CSR))
	assert.Equal(t, "gw.example", csr.Subject.CommonName)
	assert.Equal(t, []string{long, "gw.example", "*.gw.example"}, csr.DNSNames)
	assert.Len(t, csr.IPAddresses, 2)
	assert.Equal(t, x509.SHA256WithRSA, csr.SignatureAlgorithm)
	assert.Equal(t, 2048, csr.PublicKey.(*rsa.PublicKey).N.BitLen())

	for _, names := range [][]string{nil, {""}, {"a b"}, {"https://gw.example"}} {
		_, err := NewRequest(names)
		assert.Error(t, err, names)
	}
}

type entry = map[string]any

func list(entries ...any) string { return string(must(json.Marshal(entries))) }

// ours is an entry for the request of pki, with further fields.
func ours(certificate string, fields entry) entry {
	e := entry{"certificate_signing_request": pki().request.CSR, "certificate": certificate, "ca": pki().root.pem}
	for key, value := range fields {
		e[key] = value
	}
	return e
}

func TestParseAnswer(t *testing.T) {
	t.Parallel()
	root, middle, leaf, csr := pki().root, pki().middle, pki().leaf, pki().request.CSR
	newer := certify("leaf", leaf.key, root, epoch.Add(time.Minute))
	good := ours(leaf.pem, entry{"chain": []string{root.pem, middle.pem, leaf.pem}, "revoked": nil, "recommended_expiry_notification_time": 5})
	revoked := ours(newer.pem, entry{"revoked": true})
	full, short := Answer{Chain: leaf.pem + middle.pem + root.pem, CA: root.pem}, Answer{Chain: newer.pem + root.pem, CA: root.pem}
	tests := map[string]struct {
		certificates, errors string
		want                 Answer
		verdict              string
	}{
		"root first":           {certificates: list(good), want: full},
		"no chain":             {certificates: list(ours(newer.pem, entry{"chain": nil})), want: short},
		"echoed differently":   {certificates: list(ours(newer.pem, entry{"certificate_signing_request": strings.ReplaceAll(csr+"\n", "\n", "\r\n")})), want: short},
		"among junk":           {certificates: list(7, nil, entry{"certificate_signing_request": "x", "chain": 1}, good), errors: "{", want: full},
		"the newest":           {certificates: list(ours(newer.pem, nil), good), want: short},
		"good before revoked":  {certificates: list(good, revoked), want: full},
		"good after revoked":   {certificates: list(revoked, good), want: full},
		"revoked":              {certificates: list(revoked), want: Answer{Chain: short.Chain, CA: root.pem, Revoked: true}},
		"refused":              {errors: list(entry{"csr": csr, "error": entry{"code": 101, "message": "no\nIPs", "reason": "policy"}}), want: Answer{Refusal: `IP_NOT_ALLOWED: "no IPs: policy"`}},
		"refused, new code":    {errors: list(entry{"csr": csr, "error": entry{"code": 7}}), want: Answer{Refusal: "error 7"}},
		"nothing":              {verdict: "incomplete: no certificate issued yet"},
		"another unit refused": {certificates: "[]", errors: list(entry{"csr": "x"}), verdict: "incomplete: no certificate issued yet"},
		"no list":              {certificates: "{}", verdict: `invalid: certificates "{}" is not a JSON list`},
		"another key":          {certificates: list(ours(middle.pem, nil)), verdict: "invalid: the certificate is for another key than the request"},
		"junk for us":          {certificates: list(ours("x", nil)), verdict: "invalid: the certificate is not PEM"},
		"a wrong type":         {certificates: list(ours(leaf.pem, entry{"revoked": "yes"})), verdict: "invalid: the certificate's entry has a field of the wrong type"},
		"huge":                 {certificates: wiretest.Huge, verdict: `invalid: "certificates" is larger than the limit of 256 KiB`},
	}
	for name, tt := range tests {
		got, err := parseAnswer(hooks.Databag{"certificates": tt.certificates, "request_errors": tt.errors}, must(parseCSR(csr)))
		assert.Equal(t, tt.verdict, wiretest.Verdict(err), name)
		assert.Equal(t, tt.want, got, name)
	}
}

func TestBothEnds(t *testing.T) {
	t.Parallel()
	h := pki()
	var (
		asked          = []string{h.request.CSR + "\n", h.request.CSR}
		revoke, refuse bool
		requests       []Signing
		requestsErr    error
		published      []Issued
		answer         Answer
	)
	link := wiretest.Relate(t, func(ctx context.Context, u *charm.Unit, rel *charm.Relation) (err error) {
		requests, requestsErr = Requests(ctx, rel)
		published, err = Published(ctx, rel)
		var issued []Issued
		var refused []Refused
		for _, r := range requests {
			if refuse {
				refused = append(refused, Refused{CSR: r.CSR, Code: DomainNotAllowed, Message: "not ours"})
			} else {
				issued = append(issued, Issued{CSR: r.CSR, Certificate: h.leaf.pem, CA: h.root.pem, Chain: []string{h.middle.pem}, Revoked: revoke})
			}
		}
		return cmp.Or(err, Publish(ctx, rel, issued, refused))
	}, func(ctx context.Context, u *charm.Unit, rel *charm.Relation) error {
		if u.Unit != "req/0" {
			return nil
		}
		answer, _ = Read(ctx, rel, h.request.CSR)
		return Ask(ctx, rel, asked...)
	})
	sent := link.Bag("req/0")
	assert.JSONEq(t, list(entry{"certificate_signing_request": h.request.CSR, "ca": false}), sent["certificate_signing_requests"])
	assert.Equal(t, Answer{Chain: h.leaf.pem + h.middle.pem + h.root.pem, CA: h.root.pem}, answer)
	assert.Empty(t, link.Again())
	require.Len(t, published, 1)
	assert.Equal(t, strings.TrimSpace(h.leaf.pem), published[0].Certificate)

	revoke = true
	link.Write("req/1", map[string]string{"certificate_signing_requests": list(entry{"certificate_signing_request": "x"})})
	assert.Equal(t, "invalid: req/1: request 1 is not a signed certificate request", wiretest.Verdict(requestsErr))
	assert.True(t, answer.Revoked)

	refuse, asked = true, nil
	link.Write("req", sent)
	link.Again()
	assert.Empty(t, link.Bag("req/0"))
	assert.Equal(t, Answer{Refusal: `DOMAIN_NOT_ALLOWED: "not ours"`}, answer, "the application's databag is read too")

	link.Write("req", map[string]string{"certificate_signing_requests": ""})
	assert.Empty(t, link.Bag("prov"))
}

func FuzzDatabags(f *testing.F) {
	csr := must(parseCSR(pki().request.CSR))
	f.Add(list(ours(pki().leaf.pem, entry{"chain": []string{pki().middle.pem}})))
	f.Add(list(entry{"csr": pki().request.CSR, "error": entry{"code": 101, "message": "m"}}))
	f.Fuzz(func(t *testing.T, value string) {
		bag := hooks.Databag{"certificates": value, "request_errors": value, "certificate_signing_requests": value}
		answer, err := parseAnswer(bag, csr)
		wiretest.AssertSafeError(t, err)
		assert.Equal(t, err != nil, answer == Answer{})
		_, err = parseRequests(bag)
		wiretest.AssertSafeError(t, err)
	})
}
