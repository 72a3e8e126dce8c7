import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The callers of each callee. Every value is a list that ends in a bar, so lists join without a separator. */
public final class Call implements Driver.Definition {
  public static final class Parse extends Mapper<Object, Text, Text, Text> {
    private static final byte[] BAR = {'|'};
    private final Fields fields = new Fields();
    private final Text callee = new Text();
    private final Text caller = new Text();

    @Override
    protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
      fields.split(line, ' ');
      fields.text(0, caller).append(BAR, 0, 1);
      context.write(fields.text(1, callee), caller);
    }
  }

  public static final class Join extends Reducer<Text, Text, Text, Text> {
    private final Text callers = new Text();

    @Override
    protected void reduce(Text callee, Iterable<Text> lists, Context context) throws IOException, InterruptedException {
      callers.clear();
      for (Text list : lists) callers.append(list.getBytes(), 0, list.getLength());
      context.write(callee, callers);
    }
  }

  @Override
  public void configure(Job job) {
    job.setMapperClass(Parse.class);
    job.setCombinerClass(Join.class);
    job.setReducerClass(Join.class);
    job.setOutputValueClass(Text.class);
  }
}
