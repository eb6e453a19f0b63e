package dev.bobbin.processor.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.bobbin.processor.read.Round;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Reports Bobbin's annotations in local and anonymous classes. No compiler shows those to a processor, so they would be
 * ignored in silence; javac's syntax trees do show them.
 */
public final class LocalClasses {
    private static final String PACKAGE = "dev.bobbin.";
    private static final Set<String> ANNOTATIONS = Set.of(
            "Async",
            "AsyncProxy",
            "Batched",
            "CircuitBreaker",
            "Durable",
            "GeneratedNames",
            "Limit",
            "LimitedBy",
            "OrderedBy",
            "Pool",
            "Retry",
            "Scheduled");

    private LocalClasses() {}

    /** Checks the files that the given elements are in. */
    public static void check(ProcessingEnvironment environment, Set<? extends Element> roots) {
        if (Round.hasSyntaxTrees(environment)) {
            Scanner.scanAll(environment, roots);
        }
    }

    /** A class of its own, so that no other compiler has to load javac's. The parameter is "inside a local class". */
    private static final class Scanner extends TreeScanner<@Nullable Void, Boolean> {
        private final Trees trees;
        private final Elements elements;
        private final CompilationUnitTree file;

        private Scanner(Trees trees, Elements elements, CompilationUnitTree file) {
            this.trees = trees;
            this.elements = elements;
            this.file = file;
        }

        static void scanAll(ProcessingEnvironment environment, Set<? extends Element> roots) {
            Trees trees = Trees.instance(environment);
            for (TypeElement root : ElementFilter.typesIn(roots)) {
                TreePath path = trees.getPath(root);
                if (path != null && path.getLeaf() instanceof ClassTree type) {
                    new Scanner(trees, environment.getElementUtils(), path.getCompilationUnit()).scanMembers(type);
                }
            }
        }

        private void scanMembers(ClassTree type) {
            for (Tree member : type.getMembers()) {
                if (member instanceof ClassTree nested) {
                    scanMembers(nested);
                } else {
                    scan(member, false);
                }
            }
        }

        @Override
        public @Nullable Void visitClass(ClassTree local, Boolean inside) {
            return super.visitClass(local, true);
        }

        @Override
        public @Nullable Void visitAnnotation(AnnotationTree annotation, Boolean inside) {
            if (inside) {
                String written = annotation.getAnnotationType().toString();
                String name = written.substring(written.lastIndexOf('.') + 1);
                if (ANNOTATIONS.contains(name)
                        && (written.equals(PACKAGE + name) || (written.equals(name) && isImported(name)))) {
                    trees.printMessage(Diagnostic.Kind.ERROR, Problem.LOCAL_CLASS.message(name), annotation, file);
                }
            }
            return super.visitAnnotation(annotation, inside);
        }

        private boolean isImported(String name) {
            boolean onDemand = false;
            for (ImportTree line : file.getImports()) {
                String imported = line.getQualifiedIdentifier().toString();
                if (imported.endsWith("." + name)) {
                    return imported.equals(PACKAGE + name);
                }
                onDemand |= imported.equals(PACKAGE + "*");
            }
            String packageMember = file.getPackageName() == null ? name : file.getPackageName() + "." + name;
            return onDemand && elements.getTypeElement(packageMember) == null;
        }
    }
}
