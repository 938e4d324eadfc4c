package dev.fletch.calcite.rule;

import dev.fletch.calcite.rel.FletchProject;
import dev.fletch.processor.RenameColumns;
import dev.fletch.processor.SelectColumns;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** Turns a select list into {@link SelectColumns} and {@link RenameColumns}, or a computation. */
final class ProjectRule extends FletchRule<Project> {
  ProjectRule(Predicate<RexNode> accepts) {
    super(
        Project.class,
        project -> project.getProjects().stream().allMatch(accepts),
        "FletchProjectRule");
  }

  @Override
  RelNode translate(Project project) {
    return new FletchProject(input(project, 0), project.getProjects(), project.getRowType());
  }
}
