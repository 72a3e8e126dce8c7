import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Bytes up, down and in all for each phone, from the long or the short layout. */
public final class Flow implements Driver.Definition {
  public static final class Traffic implements Writable {
    long up;
    long down;

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, up);
      WritableUtils.writeVLong(out, down);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      up = WritableUtils.readVLong(in);
      down = WritableUtils.readVLong(in);
    }

    @Override
    public String toString() {
      return up + "\t" + down + "\t" + (up + down);
    }
  }

  public static final class Parse extends Mapper<Object, Text, Text, Traffic> {
    private final Fields fields = new Fields();
    private final Text phone = new Text();
    private final Traffic traffic = new Traffic();

    @Override
    protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
      fields.split(line, '\t');
      boolean isLong = fields.count() > 3;
      int up = isLong ? fields.count() - 3 : 1;
      traffic.up = fields.number(up);
      traffic.down = fields.number(up + 1);
      context.write(fields.text(isLong ? 1 : 0, phone), traffic);
    }
  }

  public static final class Add extends Reducer<Text, Traffic, Text, Traffic> {
    private final Traffic sum = new Traffic();

    @Override
    protected void reduce(Text phone, Iterable<Traffic> values, Context context)
        throws IOException, InterruptedException {
      sum.up = 0;
      sum.down = 0;
      for (Traffic value : values) {
        sum.up += value.up;
        sum.down += value.down;
      }
      context.write(phone, sum);
    }
  }

  @Override
  public void configure(Job job) {
    job.setMapperClass(Parse.class);
    job.setCombinerClass(Add.class);
    job.setReducerClass(Add.class);
    job.setOutputValueClass(Traffic.class);
  }
}
