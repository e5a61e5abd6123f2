// Package databasetest plays a database in package charmtest.
package databasetest

import (
	"cmp"
	"context"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/internal/otherend"
	"github.com/lintel/lintel/hooks"
)

// Provider returns a charm that provides an interface such as postgresql_client, and is named
// after it, as in postgresql. Like a real one, it answers only once it has been asked, and
// shares the credentials as a secret.
//
// Its options are what it sends: endpoints (db.example:5432), read-only-endpoints, username (app),
// password (correct-horse), uris, and tls-ca, which turns TLS on.
func Provider(interfaceName string) charmtest.App {
	return otherend.Provider{
		Name: strings.ReplaceAll(strings.TrimSuffix(interfaceName, "_client"), "_", "-"), Endpoint: "database", Interface: interfaceName,
		Defaults: map[string]string{
			"endpoints": "db.example:5432", "read-only-endpoints": "", "username": "app", "password": "correct-horse", "uris": "", "tls-ca": "",
		},
		Answer: answer,
	}.App()
}

func answer(ctx context.Context, u *charm.Unit, rel *charm.Relation, options map[string]string) error {
	if !u.Leader() {
		return nil
	}
	request, err := rel.AppData(ctx)
	if err != nil || cmp.Or(request["database"], request["topic"], request["index"]) == "" {
		return err
	}
	login := hooks.SecretContent{"username": options["username"], "password": options["password"]}
	if uris := options["uris"]; uris != "" {
		login["uris"] = uris
	}
	user, err := otherend.Share(ctx, u, rel, "user", login)
	if err != nil {
		return err
	}
	content := hooks.SecretContent{"tls": "False"}
	if ca := options["tls-ca"]; ca != "" {
		content = hooks.SecretContent{"tls": "True", "tls-ca": ca}
	}
	tls, err := otherend.Share(ctx, u, rel, "tls", content)
	if err != nil {
		return err
	}
	return rel.SetAppData(ctx, hooks.Databag{
		"database": request["database"], "topic": request["topic"], "index": request["index"],
		"endpoints": options["endpoints"], "read-only-endpoints": options["read-only-endpoints"],
		"secret-user": user, "secret-tls": tls,
	})
}
