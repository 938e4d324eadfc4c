package dev.fletch.format.arrow;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.WriteChannel;

/** Arrow's own way to write a buffer needs a JVM flag, so this one goes through an array. */
final class PlainChannel extends WriteChannel {
  private final byte[] piece = new byte[1 << 16];

  PlainChannel(OutputStream output) {
    super(Channels.newChannel(output));
  }

  @Override
  public void write(ArrowBuf buffer) throws IOException {
    for (long done = buffer.readerIndex(); done < buffer.writerIndex(); done += piece.length) {
      int count = (int) Math.min(piece.length, buffer.writerIndex() - done);
      buffer.getBytes(done, piece, 0, count);
      write(ByteBuffer.wrap(piece, 0, count));
    }
  }
}
