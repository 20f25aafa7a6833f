package output

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"linklings/assets/music"
)

// A pulseServer is a connection to PulseAudio, or to PipeWire in its place. It
// uses the library's protocol layer, since its streams notice neither a reset
// connection nor a device that has gone.
type pulseServer struct {
	client *proto.Client
	conn   net.Conn
	wanted atomic.Uint32 // bytes that the server has asked for
	asked  chan struct{}
}

func dialPulse() (*pulseServer, error) {
	client, conn, err := proto.Connect("")
	if err != nil {
		return nil, err
	}
	if client == nil { // the library gives no error if it passed over every address
		return nil, errors.New("the sound server is for another machine")
	}
	s := &pulseServer{client: client, conn: conn, asked: make(chan struct{}, 1)}
	client.SetTimeout(5 * time.Second)
	client.Callback = func(message any) {
		if request, ok := message.(*proto.Request); ok {
			s.want(request.Length)
		}
	}
	return s, nil
}

func (s *pulseServer) want(bytes uint32) {
	s.wanted.Add(bytes)
	select {
	case s.asked <- struct{}{}:
	default:
	}
}

// play returns, with the connection closed, once the server or the stream has gone.
func (s *pulseServer) play(ctx context.Context, source Source) {
	defer s.conn.Close()
	stream, err := s.openStream()
	if err != nil {
		return
	}
	s.want(stream.Missing)
	buffer := make([]byte, latencyBytes)
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-s.asked:
			for wanted := int(s.wanted.Swap(0)); wanted > 0 && err == nil; wanted -= len(buffer) {
				frames := buffer[:min(wanted, len(buffer))]
				source(frames)
				err = s.client.Send(stream.StreamIndex, frames)
			}
		case <-time.After(retryPause):
			// A suspended device asks for nothing either, but its stream is still there.
			err = s.client.Request(&proto.GetSinkInputInfo{SinkInputIndex: stream.SinkInputIndex}, nil)
		}
	}
}

func (s *pulseServer) openStream() (stream proto.CreatePlaybackStreamReply, err error) {
	name := proto.PropListString(applicationName)
	if err := s.client.Request(&proto.SetClientName{Props: proto.PropList{"application.name": name}}, nil); err != nil {
		return stream, err
	}
	err = s.client.Request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: 2, Rate: music.SampleRate},
		ChannelMap:            proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes:        proto.ChannelVolumes{proto.VolumeNorm, proto.VolumeNorm}, // required, but unused without VolumeSet
		SinkIndex:             proto.Undefined,
		BufferMaxLength:       proto.Undefined,
		BufferTargetLength:    uint32(latencyBytes),
		BufferPrebufferLength: proto.Undefined,
		BufferMinimumRequest:  proto.Undefined,
		AdjustLatency:         true,
		Properties:            proto.PropList{"media.name": name},
	}, &stream)
	return stream, err
}
