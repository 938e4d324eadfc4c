package dev.fletch.format.arrow;

import dev.fletch.format.io.FileCache;
import dev.fletch.format.io.OpenFile;
import dev.fletch.memory.Buffer;
import dev.fletch.memory.RawMemory;
import java.nio.MappedByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The maps of one version of a file, kept between queries since mapping costs a fault per page.
 * They overlap, so that any range of up to a gibibyte lies within one of them.
 */
final class MappedFile {
  private static final int STRIDE = 1 << 30;
  private static final int MOST_FILES = 256;
  private static final FileCache<MappedFile> CACHE =
      new FileCache<>(MOST_FILES, file -> 1, MappedFile::release);

  private final Map<Long, Optional<MappedByteBuffer>> segments = new HashMap<>();
  private int users = 1;

  private MappedFile() {}

  /** The maps of an open file. The caller releases them. */
  static MappedFile of(OpenFile file) {
    MappedFile cached = CACHE.find(file.source(), file.version(), "");
    if (cached != null && cached.tryRetain()) {
      return cached;
    }
    MappedFile fresh = new MappedFile();
    fresh.tryRetain();
    CACHE.put(file.source(), file.version(), "", fresh);
    return fresh;
  }

  /** The address of a range and of the slack behind it, if that much can be mapped. */
  synchronized OptionalLong address(OpenFile file, long position, long length) {
    long start = position - position % STRIDE;
    int size = (int) Math.min(file.size() - start, Integer.MAX_VALUE);
    if (position + length + Buffer.SLACK > start + size) {
      return OptionalLong.empty();
    }
    Optional<MappedByteBuffer> segment =
        segments.computeIfAbsent(start, unused -> file.map(start, size));
    return segment.isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(RawMemory.addressOf(segment.get()) + position - start);
  }

  synchronized void release() {
    if (--users == 0) {
      segments.values().forEach(segment -> segment.ifPresent(RawMemory::release));
    }
  }

  private synchronized boolean tryRetain() {
    if (users > 0) {
      users++;
    }
    return users > 0;
  }
}
