import java.util.Scanner;

public class Solution {
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int stones = in.nextInt();
            System.out.println(stones % 7 > 1 ? "First" : "Second");
        }
    }
}
