package tests

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"
)

// Steady requests end by themselves, should a story never stop them.
const (
	trafficInterval = 40 * time.Millisecond
	trafficLimit    = 20 * time.Minute
)

// cmdTraffic sends steady requests in the background, each on a new connection.
// Stopping them fails the story unless every answer matched.
func cmdTraffic(ts *testscript.TestScript, neg bool, args []string) {
	s := storyOf(ts)
	if !neg && len(args) == 1 && args[0] == "stop" && s.traffic != nil {
		sent, wrong := s.traffic()
		s.traffic = nil
		if sent == 0 || len(wrong) > 0 {
			ts.Fatalf("%d of %d requests went wrong:\n%s", len(wrong), sent, strings.Join(wrong[:min(len(wrong), 5)], "\n"))
		}
		ts.Logf("%d requests, none wrong", sent)
		return
	}
	usage(ts, !neg && len(args) > 1 && args[0] == "start" && s.traffic == nil, "traffic start [--expect REGEXP] FETCH-ARGS, then traffic stop")
	flags := pflag.NewFlagSet("traffic start", pflag.ContinueOnError)
	expect := flags.String("expect", `\AHTTP/\S+ 200 `, "")
	transport, req := parseRequest(ts, flags, args[1:])
	re := compile(ts, *expect)

	ctx, cancel := context.WithTimeout(context.Background(), trafficLimit)
	var (
		running sync.WaitGroup
		sent    int
		wrong   []string
	)
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(trafficInterval) {
			sent++
			if answer, err := roundTrip(transport, req); err != nil || !re.MatchString(answer) {
				wrong = append(wrong, fmt.Sprint(time.Now().Format(time.StampMilli), " ", err, " ", answer))
			}
		}
	})
	s.traffic = func() (int, []string) {
		cancel()
		running.Wait()
		return sent, wrong
	}
	ts.Defer(func() {
		cancel()
		running.Wait()
	})
}
