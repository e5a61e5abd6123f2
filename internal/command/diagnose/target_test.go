package diagnose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseTarget(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		want Target
		err  string
	}{
		"":                              {},
		"svc":                           {want: Target{kind: kindService}},
		"Service web":                   {want: Target{kindService, "web"}},
		"ingress.networking.k8s.io/a.b": {want: Target{kindIngress, "a.b"}},
		"gtw/web":                       {want: Target{kindGateway, "web"}},
		"web":                           {err: "give service/NAME, ingress/NAME or gateway/NAME"},
		"service/":                      {err: "a name is made of"},
		"service/a,b=c":                 {err: "a name is made of"},
		"service/a ingress/b":           {err: "name one object"},
	}
	for line, tt := range tests {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			got, err := ParseTarget(strings.Fields(line))
			if tt.err == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, tt.err)
			}
			assert.Equal(t, tt.want, got)
		})
	}
}
