package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

func ms(d time.Duration) string { return fmt.Sprintf("%.0f", d.Seconds()*1000) }

func mib(kiB int) string { return fmt.Sprintf("%.1f", float64(kiB)/1024) }

func ratio(a, b time.Duration) string { return fmt.Sprintf("%.2f", float64(a)/float64(b)) }

func both(charm, floor string) string { return charm + " (" + floor + ")" }

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// table prints nothing if there are no rows.
func table[T any](w io.Writer, title string, rows []T, header string, cells func(T) []string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(w, "%s\n\n| %s |\n|---|%s\n", title, header, strings.Repeat("--:|", strings.Count(header, "|")))
	for _, r := range rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells(r), " | "))
	}
	fmt.Fprintln(w)
}

// print writes the tables of docs/benchmarks.md.
func (all *results) print(w io.Writer, charmBytes int64) {
	itoa := strconv.Itoa
	table(w, "A settled hook, with the floor in parentheses:", all.hooks,
		"Backend | Relations | CPU ms | CPU to floor | Wall ms | Peak MiB | Tool calls | API reads", func(r row) []string {
			s, f := r.settled, r.floor
			return []string{
				r.backend, itoa(r.relations), both(ms(s.cpu), ms(f.cpu)), ratio(s.cpu, f.cpu), both(ms(s.wall), ms(f.wall)),
				both(mib(s.peakKiB), mib(f.peakKiB)), both(itoa(s.tools), itoa(f.tools)), both(itoa(s.reads), itoa(f.reads)),
			}
		})
	table(w, "A hook that adds one route:", all.hooks, "Backend | Relations | CPU to floor | Peak MiB | API writes", func(r row) []string {
		return []string{r.backend, itoa(r.relations), ratio(r.added.cpu, r.floor.cpu), mib(r.added.peakKiB), itoa(r.added.writes)}
	})
	table(w, "1,000 routes of three units, with TLS and auth:", all.secured,
		"Backend | Settled CPU ms | Settled peak MiB | Peak MiB when adding a route", func(r row) []string {
			return []string{r.backend, ms(r.settled.cpu), mib(r.settled.peakKiB), mib(r.added.peakKiB)}
		})
	table(w, "A settled hook when each answer of the API server is 1 s late:", all.late,
		"Backend | TLS and auth | Requests | Rounds | Wall s", func(l late) []string {
			return []string{l.backend, yesOrNo(l.secured), itoa(l.requests), itoa(l.rounds), fmt.Sprintf("%.1f", l.wall.Seconds())}
		})
	table(w, "A NodePort Service:", all.nodes,
		"Nodes | Settled CPU to floor | Peak MiB | Woken by a label | CPU to floor when the node is lost | Peak MiB then", func(r nodesRow) []string {
			return []string{
				itoa(r.nodes), ratio(r.settled.cpu, r.floor.cpu), mib(r.settled.peakKiB), yesOrNo(r.woken), ratio(r.moved.cpu, r.floor.cpu), mib(r.moved.peakKiB),
			}
		})
	table(w, "The watcher, and a settled hook with forked tools, with 10 relations:", all.extras,
		"Backend | Wake ms | Idle watcher MiB | Forked CPU to socket", func(e extras) []string {
			return []string{e.backend, ms(e.wake), mib(e.watcherKiB), ratio(e.forked.cpu, e.settled.cpu)}
		})
	fmt.Fprintf(w, "The `.charm` is %.1f MB.\n", float64(charmBytes)/1e6)
}
