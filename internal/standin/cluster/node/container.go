package node

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const maxBackOff = 30 * time.Second

// task is one run of a container.
type task interface {
	// Done is closed when the run has ended.
	Done() <-chan struct{}
	ExitCode() int
	// Stop asks the run to end, forces it after grace, and waits.
	Stop(grace time.Duration)
}

type container struct {
	spec   corev1.Container
	kind   imageKind
	status corev1.ContainerStatus

	task      task // nil unless running
	startedAt time.Time
	nextStart time.Time
	probe     probeState
}

func newContainer(spec corev1.Container, kind imageKind) *container {
	c := &container{spec: spec, kind: kind}
	c.status = corev1.ContainerStatus{Name: spec.Name, Image: spec.Image, State: waiting("ContainerCreating", "")}
	return c
}

func (w *podWorker) syncContainer(ctx context.Context, c *container) {
	switch c.kind {
	case unknown:
		c.status.State = unpullable(c.spec.Image)
	case inert:
		c.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: w.started}}
		c.status.Ready = true
	default:
		c.noticeExit()
		if c.task == nil && !time.Now().Before(c.nextStart) {
			w.startContainer(ctx, c)
		}
		if c.task != nil {
			c.checkReadiness(ctx, w.ip)
		}
	}
	c.status.Started = new(c.status.State.Running != nil)
}

func (w *podWorker) startContainer(ctx context.Context, c *container) {
	started, err := w.launch(ctx, c)
	if err != nil {
		c.status.State = waiting("CreateContainerConfigError", err.Error())
		c.nextStart = time.Now().Add(time.Second)
		return
	}
	c.task, c.startedAt, c.probe = started, time.Now(), probeState{}
	c.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now()}}
	if c.status.LastTerminationState.Terminated != nil {
		c.status.RestartCount++
	}
	w.running.Go(func() {
		<-started.Done()
		w.changed.raise()
	})
}

func (c *container) noticeExit() {
	if c.task == nil {
		return
	}
	select {
	case <-c.task.Done():
	default:
		return
	}
	ended := &corev1.ContainerStateTerminated{
		ExitCode: int32(c.task.ExitCode()), Reason: "Error", StartedAt: c.status.State.Running.StartedAt, FinishedAt: now(),
	}
	if ended.ExitCode == 0 {
		ended.Reason = "Completed"
	}
	backOff := min(time.Second<<min(c.status.RestartCount, 8), maxBackOff)
	c.task, c.nextStart = nil, time.Now().Add(backOff)
	c.status.Ready = false
	c.status.LastTerminationState = corev1.ContainerState{Terminated: ended}
	c.status.State = waiting("CrashLoopBackOff", fmt.Sprintf("back-off %s restarting failed container=%s", backOff, c.spec.Name))
}

// stop honours a preStop sleep and then signals the container. When ctx ends, it is killed.
func (c *container) stop(ctx context.Context, grace time.Duration) {
	running := c.task
	if running == nil {
		return
	}
	defer context.AfterFunc(ctx, func() { running.Stop(0) })()
	if hooks := c.spec.Lifecycle; hooks != nil && hooks.PreStop != nil && hooks.PreStop.Sleep != nil {
		select {
		case <-time.After(time.Duration(hooks.PreStop.Sleep.Seconds) * time.Second):
		case <-running.Done():
		}
	}
	running.Stop(grace)
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func unpullable(image string) corev1.ContainerState {
	return waiting("ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q", image))
}
