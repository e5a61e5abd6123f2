package members

import (
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/kube"
)

func kubeconfig(cluster, user string) string {
	return `clusters: [{name: c, cluster: {server: "https://eu.example.com", ` + cluster + "}}]\n" +
		"users: [{name: u, user: {" + user + "}}]\ncontexts: [{name: eu, context: {cluster: c, user: u}}]\n"
}

func TestSecretTakesInlineCredentials(t *testing.T) {
	ca, err := os.ReadFile("../../testdata/format-1/served.crt")
	require.NoError(t, err)
	plain := kubeconfig("certificate-authority-data: "+base64.StdEncoding.EncodeToString(ca), `token: "hush\n"`)
	for name, text := range map[string]string{"plain": plain, "from Windows": "\ufeff---\r\n" + strings.ReplaceAll(plain, "\n", "\r\n") + "\r\n"} {
		contexts, overrides, err := (&Secret{Kubeconfig: text, Annotations: "eu: {example.com/address: 7}"}).parse()
		require.NoError(t, err, name)
		want := kube.Credentials{Server: "https://eu.example.com", CA: ca, Token: "hush"}
		assert.Equal(t, []kube.Context{{Name: "eu", Credentials: want}}, contexts, name)
		assert.Equal(t, map[string]map[string]string{"eu": {"example.com/address": "7"}}, overrides, name)
	}
}

func TestSecretRefusesProgramsAndFilesByName(t *testing.T) {
	for field, text := range map[string]string{
		"exec":                     kubeconfig("", "exec: {command: touch}"),
		"auth-provider":            kubeconfig("", "auth-provider: {name: oidc}"),
		"tokenFile":                kubeconfig("", "tokenFile: /token"),
		"client-certificate":       kubeconfig("", "client-certificate: /crt"),
		"client-key":               kubeconfig("", "client-key: /key"),
		"certificate-authority":    kubeconfig("certificate-authority: /ca", "token: t"),
		"insecure-skip-tls-verify": kubeconfig("insecure-skip-tls-verify: true", "token: t"),
		"a server without https":   strings.Replace(kubeconfig("", "token: t"), "https", "http", 1),
	} {
		contexts, _, err := (&Secret{Kubeconfig: text, Annotations: ""}).parse()
		require.NoError(t, err, field)
		assert.ErrorContains(t, contexts[0].Err, field+" is not allowed; ")
		assert.Zero(t, contexts[0].Credentials)
	}
}

func TestSecretRefusesCredentialsThatCannotWork(t *testing.T) {
	for text, want := range map[string]string{
		kubeconfig("", ""): "has no credentials",
		kubeconfig("", "client-certificate-data: Y2E="):                        "has no credentials",
		kubeconfig("", "client-certificate-data: Y2E=, client-key-data: Y2E="): "is damaged",
		kubeconfig("certificate-authority-data: Y2E=", "token: t"):             "is damaged",
	} {
		contexts, _, err := (&Secret{Kubeconfig: text, Annotations: ""}).parse()
		require.NoError(t, err, text)
		assert.ErrorContains(t, contexts[0].Err, want, text)
	}
}

func TestSecretNamesWhatIsWrongAndShowsNoSecret(t *testing.T) {
	good := kubeconfig("", "token: hush")
	for want, input := range map[string][2]string{
		"has no key kubeconfig":          {"", ""},
		"it is not a kubeconfig":         {"users: hush", ""},
		"has no context":                 {"users: []", ""},
		"over the limit of 512 KiB":      {good + strings.Repeat("#", 512<<10), ""},
		`"us" is not a context`:          {good, "us: {a: b}"},
		`"lintel.dev/x" is the charm's `: {good, "eu: {lintel.dev/x: b}"},
	} {
		_, _, err := (&Secret{Kubeconfig: input[0], Annotations: input[1]}).parse()
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func FuzzSecret(f *testing.F) {
	f.Add(kubeconfig("", "token: t"), "eu: {a: b}")
	f.Add(kubeconfig("", "exec: {command: x}"), "")
	f.Add("contexts: [{name: a}, null]", "[")
	f.Fuzz(func(t *testing.T, kubeconfig, annotations string) {
		contexts, _, err := (&Secret{Kubeconfig: kubeconfig, Annotations: annotations}).parse()
		require.Equal(t, err == nil, len(contexts) > 0)
		for _, c := range contexts {
			require.Equal(t, c.Err == nil, strings.HasPrefix(c.Credentials.Server, "https://"))
		}
	})
}

func TestAnInvalidContextUnderANewNameDropsNoMember(t *testing.T) {
	t.Parallel()
	last := []Member{{Name: "eu", Credentials: kube.Credentials{Server: "https://eu.example.com", Token: "hush"}}}
	renamed := strings.ReplaceAll(kubeconfig("", "exec: {command: login}"), "name: eu", "name: europe")
	got, problems := List(&Secret{Kubeconfig: renamed}, last)
	require.Len(t, problems, 1)
	assert.ErrorContains(t, problems[0], "member europe: ")
	assert.Equal(t, last, got)
}
