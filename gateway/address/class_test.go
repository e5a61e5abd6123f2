package address

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// classesNamed makes classes. A name that ends in * is marked as the default.
func classesNamed(names ...string) []networkingv1.IngressClass {
	var classes []networkingv1.IngressClass
	for _, name := range names {
		name, isDefault := strings.CutSuffix(name, "*")
		classes = append(classes, networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{
			Name: name, Annotations: map[string]string{networkingv1.AnnotationIsDefaultIngressClass: fmt.Sprint(isDefault)},
		}})
	}
	return classes
}

func TestChooseClass(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", 200)
	tests := map[string]struct {
		classes             []string
		name, want, problem string
	}{
		"the named one beats the default": {classes: []string{"a*", "b"}, name: "b", want: "b"},
		"the default":                     {classes: []string{"a", "b*"}, want: "b"},
		"the only one":                    {classes: []string{"a"}, want: "a"},
		"none":                            {problem: "the cluster has no IngressClass"},
		"a name and no classes":           {name: "c", problem: `no IngressClass "c"; the cluster has none`},
		"an unknown name":                 {classes: []string{"b", "a*"}, name: "c", problem: `no IngressClass "c"; the cluster has a, b`},
		"no default":                      {classes: []string{"a", "b"}, problem: "no default IngressClass; the cluster has a, b"},
		"two defaults":                    {classes: []string{"a*", "b", "c*"}, problem: "several IngressClasses are the default: a, c"},
		"counts those that do not fit":    {classes: []string{"a", "b", long}, problem: "no default IngressClass; the cluster has a, b and 1 more"},
		"cuts long names": {
			classes: []string{long, "y"}, name: "z" + long,
			problem: `no IngressClass "z` + long[:26] + `..."; the cluster has ` + long[:10] + "... and 1 more",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			class, problem := ChooseClass(classesNamed(tt.classes...), tt.name)
			assert.Equal(t, tt.problem, problem)
			assert.LessOrEqual(t, len(problem), problemLimit)
			if tt.want == "" {
				assert.Nil(t, class)
			} else if assert.NotNil(t, class) {
				assert.Equal(t, tt.want, class.Name)
			}
		})
	}
}
