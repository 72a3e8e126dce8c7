import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.VersionInfo;

/** Runs a job in Hadoop's local mode. Arguments: QUERY INPUT OUTPUT CORES SCRATCH, or none for the version. */
public final class Driver {
  public interface Definition {
    void configure(Job job);
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments.length == 0) {
      System.out.println(VersionInfo.getVersion());
      return;
    }
    int cores = Integer.parseInt(arguments[3]);
    Job job = Job.getInstance(tuned(cores, arguments[4]));
    definition(arguments[0]).configure(job);
    job.setOutputKeyClass(Text.class);
    job.setNumReduceTasks(cores);
    FileInputFormat.addInputPath(job, new Path(arguments[1]));
    FileOutputFormat.setOutputPath(job, new Path(arguments[2]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }

  private static Definition definition(String query) {
    return switch (query) {
      case "flow", "flow-short" -> new Flow();
      case "access" -> new Access();
      case "call" -> new Call();
      default -> throw new IllegalArgumentException("there is no job " + query);
    };
  }

  private static Configuration tuned(int cores, String scratch) {
    Configuration settings = new Configuration();
    settings.set("mapreduce.framework.name", "local");
    settings.set("hadoop.tmp.dir", scratch);
    settings.set("mapreduce.jobtracker.staging.root.dir", scratch + "/staging");
    settings.setInt("mapreduce.local.map.tasks.maximum", cores);
    settings.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    // Splits as large as on HDFS, and a sort buffer that holds one, so that each map task spills once.
    settings.setLong("fs.local.block.size", 128 << 20);
    settings.setInt("mapreduce.task.io.sort.mb", 400);
    settings.setInt("io.file.buffer.size", 1 << 17);
    // By default the client looks for the job's end only every five seconds.
    settings.setInt("mapreduce.client.completion.pollinterval", 20);
    return settings;
  }
}
