package io.skillopt.spring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.skillopt.NightResult;
import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import java.io.IOException;

/**
 * Runs a tenant's night, for the service's own scheduler to call, and measures it. No meter is
 * tagged with a tenant, so their number is fixed.
 *
 * <ul>
 *   <li>{@code skillopt.nights} times nights by {@code outcome}: accepted, undecided, rejected,
 *       empty, waiting, busy or failed.
 *   <li>{@code skillopt.tokens} counts the tokens of the nights that finished.
 *   <li>{@code skillopt.rules} counts their rules by {@code state}: accepted, undecided or rejected
 *       by the gate, and adopted through {@code auto_adopt}.
 * </ul>
 */
public final class SkilloptNights {
  private final SkilloptFactory factory;
  private final MeterRegistry meters;

  /** Runs the nights of a factory's tenants. */
  public SkilloptNights(SkilloptFactory factory, MeterRegistry meters) {
    this.factory = factory;
    this.meters = meters;
  }

  /**
   * Does {@link Skillopt#run()} for a tenant.
   *
   * @throws SkilloptException with the code {@code already_running} if any replica is at work on it
   */
  public NightResult run(String tenant) throws IOException, InterruptedException {
    Timer.Sample started = Timer.start(meters);
    String outcome = "failed";
    try (Skillopt skillopt = factory.open(tenant)) {
      NightResult night = skillopt.run();
      outcome = night.isWaiting() ? "waiting" : count(night);
      return night;
    } catch (SkilloptException e) {
      outcome = e.code().equals("already_running") ? "busy" : "failed";
      throw e;
    } finally {
      started.stop(meters.timer("skillopt.nights", "outcome", outcome));
    }
  }

  /** Counts a finished night, and returns its verdict. */
  private String count(NightResult night) {
    int accepted = night.acceptedRules().size();
    meters.counter("skillopt.tokens").increment(number(night, "tokens_used"));
    rules("accepted", accepted);
    rules("undecided", night.undecidedRules().size());
    rules("rejected", number(night, "n_rejected_edits"));
    rules("adopted", Boolean.TRUE.equals(night.data().get("adopted")) ? accepted : 0);
    return String.valueOf(night.data().get("verdict"));
  }

  private void rules(String state, double count) {
    meters.counter("skillopt.rules", "state", state).increment(count);
  }

  private static double number(NightResult night, String key) {
    return night.data().get(key) instanceof Number number ? number.doubleValue() : 0;
  }
}
