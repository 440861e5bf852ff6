package io.skillopt.internal.mine;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.call.Model;
import io.skillopt.internal.call.Parallel;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.harvest.Fresh;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.prompt.Prompts;
import io.skillopt.internal.prompt.ReplyJson;
import io.skillopt.internal.split.HashSplit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the requests and corrections in sessions, and adds them to an archive. */
public final class Miner {
  private Miner() {}

  /**
   * Mines the new turns of sessions, oldest session first. Mining the same turns again changes
   * nothing. With a model, each session costs one call; where that fails, the offline result
   * stands.
   *
   * @throws Halt before the archive is changed, when the model stops the night
   */
  public static void mine(Host host, List<Fresh> sessions, Archive archive, Optional<Model> model)
      throws InterruptedException {
    Context context = host.context();
    HashSplit split = HashSplit.of(context);
    List<Fresh> fresh =
        sessions.stream()
            .filter(each -> isWorthMining(each.session()))
            .sorted(
                Comparator.comparing((Fresh each) -> each.session().turns().get(0).time())
                    .thenComparing(each -> each.session().id()))
            .toList();
    if (fresh.isEmpty()) {
      return;
    }
    Map<Fresh, List<Node>> replies =
        model.isPresent() && context.get(Keys.LLM_MINE) ? ask(host, fresh, model.get()) : Map.of();
    Conversation.Reader reader =
        new Conversation.Reader(
            context.get(Keys.NEGATIVE_FEEDBACK), context.get(Keys.POSITIVE_FEEDBACK));
    Filing filing = new Filing(archive, split);
    List<List<Filing.Draft>> read =
        Parallel.map(
            host.executor(),
            Runtime.getRuntime().availableProcessors(),
            fresh,
            each -> read(reader, each, replies.getOrDefault(each, List.of())));
    for (int i = 0; i < fresh.size(); i++) {
      filing.file(fresh.get(i).session(), read.get(i));
    }
    archive.trim();
  }

  private static List<Filing.Draft> read(
      Conversation.Reader reader, Fresh fresh, List<Node> reply) {
    List<Exchange> exchanges =
        Conversation.read(
            reader,
            fresh.session(),
            reply.isEmpty() ? Map.of() : minerOf(fresh).corrections(reply));
    ModelMiner.addCriteria(reply, exchanges);
    return exchanges.stream()
        .filter(each -> each.lastTurn >= fresh.firstNewTurn() || each.rated)
        .map(each -> Filing.Draft.of(fresh.session(), each))
        .toList();
  }

  private static Map<Fresh, List<Node>> ask(Host host, List<Fresh> sessions, Model model)
      throws InterruptedException {
    List<Fresh> asked =
        sessions.stream()
            .filter(each -> each.firstNewTurn() < each.session().turns().size())
            .filter(each -> minerOf(each).hasMessages())
            .toList();
    Map<Fresh, List<Node>> found = new HashMap<>();
    if (!asked.isEmpty()) {
      Prompts prompts = Prompts.of(host.context());
      List<Optional<Reply>> replies =
          model.ask("mine", asked.stream().map(each -> minerOf(each).request(prompts)).toList());
      for (int i = 0; i < asked.size(); i++) {
        found.put(asked.get(i), ReplyJson.objects(replies.get(i).map(Reply::text).orElse("")));
      }
      long failed = replies.stream().filter(Optional::isEmpty).count();
      if (failed > 0) {
        host.warn(
            "the model failed on %d of %d sessions, which were mined without it"
                .formatted(failed, asked.size()));
      }
    }
    return found;
  }

  /** A script's single prompt says nothing of what a person wants, unless a person rated it. */
  private static boolean isWorthMining(SessionDigest session) {
    int said =
        session.turns().stream()
            .mapToInt(turn -> turn.prompts().size() + turn.feedback().size())
            .sum();
    return said > (session.isHeadless() ? 1 : 0);
  }

  private static ModelMiner minerOf(Fresh fresh) {
    return new ModelMiner(fresh.session(), fresh.firstNewTurn());
  }
}
