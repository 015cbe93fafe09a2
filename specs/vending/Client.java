import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Starts a component, gives it some inputs through the generated class Guard, and prints all that happens. */
public final class Client {
    public static void main(String[] arguments) throws IOException {
        Process process = new ProcessBuilder(arguments[0]).start();
        PrintStream requests = new PrintStream(process.getOutputStream(), true);
        BufferedReader replies = new BufferedReader(new InputStreamReader(process.getInputStream()));
        Guard guard = new Guard(input -> {
            try {
                requests.println(input);
                String output = replies.readLine();
                System.out.println("  the component gets " + input + ": " + output);
                return output;
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }, violation -> System.out.println("  " + violation));
        for (int index = 1; index < arguments.length; index++) {
            System.out.println(arguments[index]);
            if (guard.step(arguments[index]).isEmpty()) {
                System.out.println("  blocked");
            }
        }
        requests.close();
    }
}
