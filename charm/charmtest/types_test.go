package charmtest_test

import (
	"context"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
)

func TestCheckTypes(t *testing.T) {
	t.Parallel()
	charmtest.CheckTypes(t, web)

	type options struct {
		Address netip.Addr    `json:"address"`
		Limit   *uint         `json:"limit"`
		Ratio   int           `json:"ratio"`
		Wait    time.Duration `json:"wait"`
		Extra   string        `json:"extra"`
		Cache   string        `json:"-"`
		Bare    string
	}
	type params struct {
		Name []string `json:"name"`
		Loud bool     `json:"loud"`
	}
	yaml := files("")
	yaml["config.yaml"].Data = []byte("options: {address: {}, limit: {type: int}, ratio: {type: float}, wait: {type: int}}")
	yaml["actions.yaml"].Data = []byte("{greet: {params: {name: {type: string}, times: {type: integer}}}, forgotten: {}}")
	app := charmtest.App{Files: yaml, Charm: func() charm.Charm {
		action := charm.ActionFunc(func(context.Context, *charm.Unit, params) (charm.Results, error) { return nil, nil })
		return charm.Charm{Config: &options{}, Actions: map[string]charm.Action{"greet": action, "hidden": action}}
	}}
	assert.Equal(t, `the charm and its YAML files disagree:
  options: the field Bare is never filled; give it a json tag, or json:"-"
  option "extra" has the field Extra, but is not in config.yaml
  option "ratio" is float in config.yaml, which the field Ratio int cannot hold
  option "wait" is int in config.yaml, which the field Wait time.Duration cannot hold
  action "forgotten" is in actions.yaml, but not in Charm.Actions
  greet parameter "loud" has the field Loud, but is not in actions.yaml
  greet parameter "name" is string in actions.yaml, which the field Name []string cannot hold
  greet parameter "times" is in actions.yaml, but no field has the tag json:"times"
  action "hidden" is in Charm.Actions, but not in actions.yaml`, failure(t, func(t testing.TB) { charmtest.CheckTypes(t, app) }))
}
