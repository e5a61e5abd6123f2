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

// report prints the tables of docs/benchmarks.md.
func report(w io.Writer, rows []row, charmBytes int64) {
	table := func(title string, header []string, cells func(row) []string) {
		fmt.Fprintf(w, "%s\n\n| Backend | Relations | %s |\n|---|%s\n", title, strings.Join(header, " | "), strings.Repeat("--:|", len(header)+1))
		for _, r := range rows {
			fmt.Fprintf(w, "| %s | %d | %s |\n", r.backend, r.relations, strings.Join(cells(r), " | "))
		}
		fmt.Fprintln(w)
	}
	both := func(charm, floor string) string { return charm + " (" + floor + ")" }
	table("A settled hook, with the floor in parentheses:",
		[]string{"CPU ms", "CPU to floor", "Wall ms", "Peak MiB", "Tool calls", "API reads", "API writes"},
		func(r row) []string {
			s, f := r.settled, r.floor
			return []string{
				both(ms(s.cpu), ms(f.cpu)), ratio(s.cpu, f.cpu), both(ms(s.wall), ms(f.wall)), both(mib(s.peakKiB), mib(f.peakKiB)),
				both(strconv.Itoa(s.tools), strconv.Itoa(f.tools)), both(strconv.Itoa(s.reads), strconv.Itoa(f.reads)), strconv.Itoa(s.writes),
			}
		})
	table("A hook that adds one route:",
		[]string{"CPU ms", "CPU to floor", "Wall ms", "Peak MiB", "Tool calls", "API reads", "API writes"},
		func(r row) []string {
			s := r.added
			return []string{ms(s.cpu), ratio(s.cpu, r.floor.cpu), ms(s.wall), mib(s.peakKiB), strconv.Itoa(s.tools), strconv.Itoa(s.reads), strconv.Itoa(s.writes)}
		})
	table("A settled hook with forked tools, and the watcher:",
		[]string{"Forked CPU to socket", "Forked wall to socket", "Wake ms", "Idle watcher MiB"},
		func(r row) []string {
			return []string{ratio(r.forked.cpu, r.settled.cpu), ratio(r.forked.wall, r.settled.wall), ms(r.wake), mib(r.watcherKiB)}
		})
	fmt.Fprintf(w, "The `.charm` is %.1f MB.\n", float64(charmBytes)/1e6)
}
