import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Requests for each client address. */
public final class Access implements Driver.Definition {
  public static final class Parse extends Mapper<Object, Text, Text, LongWritable> {
    private final Fields fields = new Fields();
    private final Text address = new Text();
    private final LongWritable one = new LongWritable(1);

    @Override
    protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
      fields.split(line, ' ');
      context.write(fields.text(0, address), one);
    }
  }

  @Override
  public void configure(Job job) {
    job.setMapperClass(Parse.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputValueClass(LongWritable.class);
  }
}
