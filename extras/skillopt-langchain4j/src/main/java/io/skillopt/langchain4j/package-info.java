/** skillopt for LangChain4j: start from {@link io.skillopt.langchain4j.Learning}. */
@NullMarked
package io.skillopt.langchain4j;

import org.jspecify.annotations.NullMarked;
