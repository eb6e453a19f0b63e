package dev.bobbin.processor.read;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds values in Bobbin's annotations that an edit of another file can change. Only syntax trees show that. */
public final class ForeignConstants {
    private ForeignConstants() {}

    /** Whether the annotations in the type's own source use such a constant, or the compiler will not say. */
    public static boolean mayAffect(TypeElement type, ProcessingEnvironment environment) {
        return !Round.hasSyntaxTrees(environment) || Scanner.finds(type, environment);
    }

    /** A class of its own, so that no other compiler has to load javac's. The parameter is "inside an annotation". */
    private static final class Scanner extends TreePathScanner<@Nullable Void, Boolean> {
        private final Trees trees;
        private final TreePath root;
        private boolean found;

        private Scanner(Trees trees, TreePath root) {
            this.trees = trees;
            this.root = root;
        }

        static boolean finds(TypeElement type, ProcessingEnvironment environment) {
            Trees trees = Trees.instance(environment);
            TreePath path = trees.getPath(type);
            if (path == null) {
                return false; // A class file that is processed again. Its source was scanned when it was compiled.
            }
            Scanner scanner = new Scanner(trees, path);
            scanner.scan(path, false);
            return scanner.found;
        }

        @Override
        public @Nullable Void visitClass(ClassTree type, Boolean inside) {
            return type.equals(root.getLeaf()) ? super.visitClass(type, inside) : null;
        }

        @Override
        public @Nullable Void visitBlock(BlockTree body, Boolean inside) {
            return null;
        }

        @Override
        public @Nullable Void visitAnnotation(AnnotationTree annotation, Boolean inside) {
            boolean bobbins = trees.getElement(new TreePath(getCurrentPath(), annotation.getAnnotationType()))
                            instanceof TypeElement type
                    && Annotations.isBobbins(type.getQualifiedName().toString());
            return super.visitAnnotation(annotation, bobbins);
        }

        @Override
        public @Nullable Void visitIdentifier(IdentifierTree name, Boolean inside) {
            found |= inside && isForeignConstant();
            return null;
        }

        @Override
        public @Nullable Void visitMemberSelect(MemberSelectTree name, Boolean inside) {
            found |= inside && isForeignConstant();
            return null;
        }

        /** One of this file may be defined by another file's, unless it is a literal. The JDK's never change. */
        private boolean isForeignConstant() {
            if (!(trees.getElement(getCurrentPath()) instanceof VariableElement constant)
                    || constant.getConstantValue() == null
                    || String.valueOf(constant.getEnclosingElement()).startsWith("java.")) {
                return false;
            }
            TreePath declaration = trees.getPath(constant);
            return declaration == null
                    || !declaration.getCompilationUnit().equals(root.getCompilationUnit())
                    || !(declaration.getLeaf() instanceof VariableTree field
                            && field.getInitializer() instanceof LiteralTree);
        }
    }
}
