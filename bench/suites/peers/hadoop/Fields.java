import org.apache.hadoop.io.Text;

/** A line's fields, read in place: no String is made. */
final class Fields {
  private final int[] ends = new int[64];
  private byte[] bytes;
  private int count;

  void split(Text line, char separator) {
    bytes = line.getBytes();
    count = 0;
    for (int i = 0; i < line.getLength(); i++) {
      if (bytes[i] == separator) ends[count++] = i;
    }
    ends[count++] = line.getLength();
  }

  int count() {
    return count;
  }

  Text text(int field, Text into) {
    into.set(bytes, start(field), ends[field] - start(field));
    return into;
  }

  long number(int field) {
    long value = 0;
    for (int i = start(field); i < ends[field]; i++) value = value * 10 + bytes[i] - '0';
    return value;
  }

  private int start(int field) {
    return field == 0 ? 0 : ends[field - 1] + 1;
  }
}
